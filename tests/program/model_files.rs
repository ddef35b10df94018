//! A model's unit and the way up that it has.

use crate::*;
use serde_json::json;
use std::io::Cursor;

/// One triangle at z = 0 with the origin inside it, and a far larger wall at y = 500.
fn threemf() -> Vec<u8> {
    let vertices =
        [[-50, -50, 0], [50, -50, 0], [0, 50, 0], [-900, 500, 0], [900, 500, 0], [0, 500, 900]]
            .map(|[x, y, z]| format!(r#"<vertex x="{x}" y="{y}" z="{z}"/>"#));
    let model = format!(
        r#"<model><resources><object id="1"><mesh><vertices>{}</vertices><triangles><triangle v1="0" v2="1" v3="2"/>
        <triangle v1="3" v2="4" v3="5"/></triangles></mesh></object></resources><build><item objectid="1"/></build></model>"#,
        vertices.concat()
    );
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in
        [("_rels/.rels", r#"<Relationship Target="a" Type="/3dmodel"/>"#), ("a", &model)]
    {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_3mf_has_z_up_unless_the_scene_says_otherwise() {
    let scene = "[board]\nmesh = 'a.3mf'\n[[ball]]\nradius = 0.008\nat = [0, 0.01]";
    let folder = Folder::new().with("a.3mf", threemf()).with("a.toml", scene);
    for (setting, height) in [("", 0.008), ("--set board.up=y", 0.508)] {
        let csv = folder.ok(&format!("simulate a.toml --seconds 0.5 --every 0.5 {setting}"));
        assert!((column(&csv, "ball", "y")[1] - height).abs() < 1e-9, "{csv}");
    }
    folder.ok("new b.toml --from a.3mf");
    assert!(folder.text("b.toml").contains("up = \"z\""));
}

#[test]
fn a_gltf_is_in_metres_at_any_size() {
    let corners =
        [-0.5f32, 0.0, -0.5, 0.0, 0.0, 0.5, 0.5, 0.0, -0.5].map(f32::to_le_bytes).concat();
    for size in [5e-4, 120.0, 3000.0] {
        let gltf = json!({
            "asset": {"version": "2.0"},
            "nodes": [{"mesh": 0, "scale": [size, size, size]}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
            "bufferViews": [{"buffer": 0, "byteLength": 36}],
            "buffers": [{"byteLength": 36, "uri": "a.bin"}],
        });
        let folder = Folder::new().with("a.gltf", gltf.to_string()).with("a.bin", &corners);
        folder.ok("new a.toml --from a.gltf");
        let scene: toml::Table = folder.text("a.toml").parse().unwrap();
        assert_eq!(scene["board"]["scale"].as_float(), Some(1.0), "{size}");
    }
}

#[test]
fn a_model_that_is_absurd_beside_its_ball_gets_the_keys_that_mend_it() {
    let pyramid =
        "v -100 0 -100\nv 0 0 100\nv 100 0 -100\nv 0 -9 0\nf 1 2 3\nf 1 2 4\nf 2 3 4\nf 3 1 4";
    let run = |scene: &str| {
        Folder::new()
            .with("a.obj", pyramid)
            .with("a.toml", scene)
            .run("simulate a.toml --seconds 0")
    };
    let words = ["warning: a.toml:2: `a.obj` is 200 m wide", "`scale = 0.001`", "`up = \"z\"`"];
    for scene in [
        "[board]\nmesh = 'a.obj'\n[[ball]]",
        "[[body]]\nhull = 'a.obj'\n[[ball]]\nposition = [0, 1, 0]",
        "[[body]]\nparts = [{ mesh = 'a.obj' }]\n[[ball]]\nposition = [0, 1, 0]",
    ] {
        let ran = run(scene);
        assert!(
            ran.status == Some(0) && words.iter().all(|own| ran.err.contains(own)),
            "{}",
            ran.err
        );
    }
    run("[board]\nmesh = 'a.obj'\n[[ball]]\nat = [500, 0]").failed_with(&words);
    assert!(
        run("[board]\nmesh = 'a.obj'\n[[ball]]\nradius = 8000").err.contains("`radius` in metres")
    );
    for rest in ["scale = 1\n[[ball]]", "scale = 0.001\n[[ball]]", "[[ball]]\nradius = 2"] {
        assert_eq!(run(&format!("[board]\nmesh = 'a.obj'\n{rest}")).err, "", "{rest}");
    }
}
