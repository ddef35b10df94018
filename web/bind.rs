//! Writes the JavaScript that goes with a WebAssembly file: `bind FILE FOLDER`.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, file, folder] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        return Err("give a .wasm file and a folder".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(file).out_name("tiltlab").typescript(true).web(true)?;
    Ok(bindgen.remove_name_section(true).remove_producers_section(true).generate(folder)?)
}
