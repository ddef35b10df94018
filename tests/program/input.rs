use crate::*;

#[test]
fn a_bad_scene_gets_its_file_its_line_and_the_fix() {
    for (text, words) in [
        ("[contact]\nfricton = 1", ["s.toml:2", "`friction`"]),
        ("[contact]\n\nrestitution = 1.5", ["s.toml:3", "0 and 1"]),
        ("[board]\ngravity = 1", ["s.toml:2", "[world]"]),
        ("[[ball]]\ninertia = hollow", ["s.toml:2", "quotes"]),
        ("[[ball]]\nradius = -1", ["s.toml:2", "positive"]),
        ("[[ball]]\nmass = nan", ["s.toml:2", "mass"]),
        ("[[ball]]\nradius = 0,5", ["s.toml:2", "0.5"]),
        ("[ball]\nradius = 1", ["s.toml:1", "[[ball]]"]),
        ("[[ball]]\nname = '=1+1'", ["s.toml:2", "formula"]),
        ("[board]\n[[ball]]\nat = [9, 0]", ["s.toml:3", "off the board"]),
        ("[[body]]\nbox = 1\nmass = 0", ["s.toml:3", "positive"]),
        ("[[body]]\nhull = 'Plane.obj'", ["s.toml:2", "flat"]),
        ("[[body]]\nbox = 1\nparent = 'body'", ["s.toml:3", "loop"]),
        ("[[body]]\nbox = 1\nsphere = 1", ["s.toml:3", "one shape"]),
        ("[[ball]]\n[[force]]\nbody = 'bal'", ["s.toml:3", "`ball`"]),
        ("[[ball]]\ngrid = { count = [1000, 1000, 1000] }", ["s.toml:2", "limit"]),
        ("[board]\nmesh = 'nowhere.obj'", ["s.toml:2", "nowhere.obj"]),
        ("[board]\nsize = 1\nbowl = 1", ["s.toml:3", "remove one"]),
        ("[maze]\nrows = '''\nS...\n..x.\n...G'''", ["s.toml:4", "'x'"]),
        ("[maze]\nrows = ['..#..', 'S.#.G', '..#..']", ["s.toml:2", "cannot get from S to G"]),
        ("format = 2\n[future]", ["s.toml:1", "update"]),
    ] {
        Folder::new().with("s.toml", text).refuses("simulate s.toml --seconds 1", &words);
    }
    Folder::new().refuses("simulate roling --seconds 1", &["`rolling`"]);
}

#[test]
fn set_and_a_file_from_notepad_give_what_a_clean_file_gives() {
    let clean = "[board]\ntilt_deg = [5, 0]\n[[ball]]\ninertia = 'hollow'\nmass = 2\n";
    let folder = Folder::new()
        .with("clean.toml", clean)
        .with("bare.toml", "[board]\n[[ball]]")
        .with("notepad.toml", format!("\u{feff}{}", clean.replace('\n', "\r\n")));
    let expected = folder.ok("simulate clean.toml --seconds 1");
    assert_eq!(folder.ok("simulate notepad.toml --seconds 1"), expected);
    assert_eq!(folder.ok("simulate bare.toml --seconds 1 --set board.tilt_deg.0=5 --set balls.inertia=hollow --set ball.mass=2"), expected);
}

#[test]
fn a_tilt_log_drives_the_board_however_a_spreadsheet_saved_it() {
    let folder = Folder::new()
        .with("plain.csv", "t,tilt_x_deg,tilt_z_deg\n0,0,0\n0.5,1.5,-1\n")
        .with("sheet.csv", "\u{feff}Run 3;;;\r\n\r\nNote;Tilt_Z_deg;T;TILT_X_DEG\r\nstart;0;0;0\r\n;;;\r\n;-1;0,5;1,5\r\n");
    let csv = folder.ok("simulate rolling --seconds 1 --every 1 --tilt plain.csv");
    assert_eq!(folder.ok("simulate rolling --seconds 1 --every 1 --tilt sheet.csv"), csv);
    assert!((column(&csv, "board", "qz")[1] + 0.75f64.to_radians()).abs() < 1e-6);
    assert!(column(&csv, "ball", "x")[1] > 0.0 && column(&csv, "ball", "z")[1] < 0.0);
}

#[test]
fn a_bad_tilt_log_gets_its_line() {
    for rows in ["1,0,0\n0.5,0,0", "0,0,0\n1,x,0", "s,deg,deg\n#DIV/0!,1,0", "0,0,0\n1,nan,0"] {
        let folder = Folder::new().with("log.csv", format!("t,tilt_x_deg,tilt_z_deg\n{rows}"));
        folder.refuses("simulate rolling --seconds 1 --tilt log.csv", &["log.csv:3"]);
    }
}

#[test]
fn a_bare_obj_gets_a_scene_that_says_what_it_assumed_and_can_be_saved() {
    let plate = "mtllib lost.mtl\nv 100 100 7\nv 400 100 7\nv 400 300 7\nv 100 300 7\nf 1 2 3 4";
    let folder =
        Folder::new().with("plate.obj", plate).with("part.stl", "solid part\nfacet normal 0 0 1");
    let ran = folder.run("simulate plate.obj --seconds 2 --every 2");
    assert!(
        ["millimetres", "z up", "lost.mtl"].iter().all(|word| ran.err.contains(word)),
        "{}",
        ran.err
    );
    assert!(
        (column(&ran.out, "ball", "y")[1] - 0.0067).abs() < 1e-12
            && ran.out.ends_with("resting,exact\n")
    );
    folder.ok("new mine.toml --from plate.obj");
    assert_eq!(folder.ok("simulate mine.toml --seconds 2 --every 2"), ran.out);
    folder.refuses("simulate part.stl --seconds 1", &["part.stl:2", "STL", "cut short"]);
    folder.refuses("simulate mine.toml --seconds 1 --out plate.obj", &["input"]);
}

#[test]
fn a_log_in_milliseconds_gets_a_warning_and_one_in_seconds_does_not() {
    for (gap, rows, warns) in [
        (20.0, 100, true),
        (1.0, 2000, true),
        (500.0, 3, true),
        (0.02, 30_000, false),
        (5.0, 12, false),
    ] {
        let rows: String = (0..rows).map(|row| format!("{},1,0\n", f64::from(row) * gap)).collect();
        let ran = Folder::new()
            .with("log.csv", format!("t,tilt_x_deg,tilt_z_deg\n{rows}"))
            .run("simulate rolling --seconds 0.1 --tilt log.csv");
        let warning =
            format!("log.csv: its rows are about {gap} s apart; if `t` is in milliseconds");
        assert_eq!(
            (ran.status, ran.err.contains(&warning), ran.err.is_empty()),
            (Some(0), warns, !warns)
        );
    }
}

#[test]
fn latin_1_names_of_a_body_and_of_a_material_file_survive() {
    let ran = Folder::new()
        .with("s.toml", b"[board]\nmesh = 'a.obj'\n[[ball]]\nname = 'pi\xe8ce'")
        .with("a.obj", b"mtllib \xd8 5\xb5m.mtl\nv -9 0 -9\nv 0 0 9\nv 9 0 -9\nf 1 2 3")
        .with("Ø 5µm.mtl", "newmtl a")
        .run("simulate s.toml --seconds 0");
    assert_eq!((column(&ran.out, "pièce", "t"), ran.err.as_str()), (vec![0.0], ""));
}

#[test]
fn a_material_file_is_found_beside_its_mesh_with_either_separator() {
    let folder = Folder::new();
    std::fs::create_dir(folder.0.path().join("parts")).unwrap();
    let folder = folder
        .with("parts/a.obj", "mtllib a.mtl\nv -9 0 -9\nv 0 0 9\nv 9 0 -9\nf 1 2 3")
        .with("parts/a.mtl", "newmtl a");
    for mesh in ["parts/a.obj", "parts\\a.obj", "meshes/Course.obj", "..\\meshes\\Course.obj"] {
        let ran = folder.run(&format!("simulate course --seconds 0 --set board.mesh='{mesh}'"));
        assert_eq!((ran.status, ran.err.as_str()), (Some(0), ""), "{mesh}");
    }
}
