use crate::*;

pub struct Picture {
    width: usize,
    pixels: Vec<[u8; 3]>,
}

pub fn has_adapter() -> bool {
    let ran = Folder::new().run("render rolling --size 8x8 --out a.png");
    let missing = ran.err.contains("no graphics adapter");
    if missing {
        skip("no graphics adapter; install mesa-vulkan-drivers");
    }
    !missing
}

pub fn render(arguments: &str) -> Picture {
    render_in(&Folder::new(), arguments)
}

pub fn render_in(folder: &Folder, arguments: &str) -> Picture {
    folder.ok(&format!("render {arguments} --out a.png"));
    let mut reader =
        png::Decoder::new(std::io::Cursor::new(folder.bytes("a.png"))).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut bytes).unwrap().width as usize;
    Picture { width, pixels: bytes.as_chunks().0.to_vec() }
}

impl Picture {
    pub fn share(&self, test: fn([u8; 3]) -> bool) -> f64 {
        self.pixels.iter().filter(|&&pixel| test(pixel)).count() as f64 / self.pixels.len() as f64
    }

    /// The middle of the orange ball, in widths of the picture.
    fn ball(&self) -> [f64; 2] {
        let orange: Vec<usize> = (0..self.pixels.len())
            .filter(|&i| self.pixels[i][0] / 2 > self.pixels[i][2].max(50))
            .collect();
        let sums = orange.iter().fold([0, 0], |[x, y], i| [x + i % self.width, y + i / self.width]);
        sums.map(|sum| sum as f64 / (orange.len() * self.width) as f64)
    }
}

fn lit([_, _, blue]: [u8; 3]) -> bool {
    blue > 110
}

#[test]
fn rolling_starts_in_wireframe_and_solid_fills_the_board() {
    if has_adapter() {
        assert!((0.01..0.1).contains(&render("rolling --size 640x360").share(lit)));
        assert!((0.25..0.6).contains(&render("rolling --size 640x360 --solid").share(lit)));
    }
}

#[test]
fn the_beads_of_a_crowd_are_where_their_meshes_would_be_and_as_large() {
    if has_adapter() {
        // 24 balls are drawn as meshes, and 25 as beads. The one that differs is hidden under the board.
        let [meshes, beads] = ["", "[[ball]]\nposition = [0, -0.1, 0]"].map(|hidden| {
            let grid =
                "color = '#ff7a33'\nfinish = 'plain'\ngrid = { count = [6, 1, 4], spacing = 0.25 }";
            let scene = format!("[board]\n[view]\ndistance = 4\n[[ball]]\n{grid}\n{hidden}");
            render_in(&Folder::new().with("a.toml", &scene), "a.toml --size 640x360 --solid")
        });
        let orange = |[red, _, blue]: [u8; 3]| red / 2 > blue.max(50);
        assert!(meshes.pixels != beads.pixels && meshes.share(orange) > 0.005);
        assert!((beads.share(orange) / meshes.share(orange) - 1.0).abs() < 0.1);
        assert!((0..2).all(|axis| (beads.ball()[axis] - meshes.ball()[axis]).abs() < 0.003));
    }
}

#[test]
fn the_ball_is_drawn_where_it_has_rolled_to() {
    if has_adapter() {
        let ball = |tilt| {
            render(&format!("rolling --size 480x270 --at 1.3 --set board.tilt_deg={tilt}")).ball()
        };
        let level = ball("[0,0]");
        assert!((level[0] - 0.5).abs() < 0.01);
        assert!(ball("[5,0]")[0] > level[0] + 0.1 && ball("[0,5]")[1] > level[1] + 0.04);
    }
}

#[test]
fn a_picture_drawn_in_tiles_matches_a_small_one() {
    if has_adapter() {
        let [small, large] =
            ["420x60", "4200x600"].map(|size| render(&format!("rolling --solid --size {size}")));
        assert_eq!(large.pixels.len(), 4200 * 600);
        assert!(
            (small.share(lit) - large.share(lit)).abs() < 0.01
                && (large.ball()[0] - 0.5).abs() < 0.01
        );
    }
}

#[test]
fn a_size_past_the_limit_is_refused() {
    Folder::new().refuses("render rolling --size 20000x10 --out a.png", &["limit", "16384"]);
}

#[test]
fn a_gif_has_25_frames_a_second() {
    if has_adapter() {
        let folder = Folder::new();
        folder.ok("render bounce --seconds 0.4 --size 160x90 --arrows --trail --out a.gif");
        let frames: Vec<_> = gif::Decoder::new(&folder.bytes("a.gif")[..])
            .unwrap()
            .into_iter()
            .map(Result::unwrap)
            .collect();
        assert!(
            frames.len() == 10
                && frames.iter().all(|frame| frame.delay == 4)
                && frames[1].buffer != frames[2].buffer
        );
    }
}

#[test]
fn arrows_and_the_trail_are_drawn_on_request() {
    if has_adapter() {
        let green = |flags| {
            render(&format!("bounce --at 0.8 --size 480x270 {flags}"))
                .share(|[red, green, blue]| green > 200 && red < 160 && blue < 190)
        };
        let sky_blue = |flags| {
            render(&format!("bounce --at 0.8 --size 480x270 {flags}"))
                .share(|[red, _, blue]| blue > 230 && red < 150)
        };
        assert!(
            green("") == 0.0
                && green("--arrows") == 0.0
                && green("--set view.arrows=['velocity']") > 0.0
                && render("bounce --at 0.8 --size 480x270 --arrows").pixels
                    != render("bounce --at 0.8 --size 480x270").pixels
                && sky_blue("") == 0.0
                && sky_blue("--trail") > 0.0
        );
    }
}

#[test]
fn joints_are_drawn_a_slack_string_sags_and_debug_adds_limits() {
    let scene = "[view]\npitch_deg = 0\ndistance = 3\n[[body]]\nkind = 'fixed'\nbox = 0.1\n\
        [[body]]\nbox = 0.1\nposition = [1, 0, 0]\ngravity_scale = 0\ncolor = '#4f9be8'\n\
        [[joint]]\nbetween = ['body2', 'body']\nat = [1, 0, 0]\ncolor = '#ff7a33'\n";
    let draw = |joint: &str, flags: &str| {
        let folder = Folder::new().with("a.toml", format!("{scene}{joint}"));
        render_in(&folder, &format!("a.toml --size 960x540 {flags}"))
    };
    if has_adapter() {
        let orange = |[red, _, blue]: [u8; 3]| red / 2 > blue.max(50);
        let [hidden, rod, string, spring] = [
            "'rod'\nvisible = false",
            "'rod'",
            "'string'\nlength = 1.3",
            "'spring'\nstiffness = 1",
        ]
        .map(|kind| draw(&format!("to = [0, 0, 0]\ntype = {kind}"), ""));
        assert!(hidden.share(orange) == 0.0 && rod.share(orange) > 0.0);
        let height = |picture: &Picture| {
            let rows = picture.pixels.chunks(picture.width);
            rows.filter(|row| row.iter().copied().any(orange)).count()
        };
        assert!(height(&spring) > 2 * height(&rod) && string.ball()[1] > rod.ball()[1] + 0.03);

        let hinge = "type = 'hinge'\naxis = [0, 0, 1]\nvisible = false\n";
        let limited = format!("{hinge}limits_deg = [-60, 60]");
        let marked = |joint, flags| draw(joint, flags).share(orange) > 0.0;
        assert!(marked(&limited, "--debug") && !marked(&limited, "") && !marked(hinge, "--debug"));
    }
}

#[test]
fn backdrops_differ_and_every_finish_shows_a_balls_spin() {
    if has_adapter() {
        let corners = ["dark", "table", "sky", "white"].map(|name| {
            render(&format!("rolling --size 64x36 --set view.backdrop={name}")).pixels[64 * 30]
        });
        let [dark, table, sky, white] = corners;
        assert!(
            dark[2] < 60 && table[0] > table[2] && sky[2] > 190 && white == [255; 3],
            "{corners:?}"
        );
        for finish in ["glass", "steel", "ringed"] {
            let folder = Folder::new().with(
                "a.toml",
                format!("world.gravity = 0\n[[ball]]\nspin = [0, 0, 0.8]\nfinish = '{finish}'"),
            );
            let [before, after] = [0, 1].map(|seconds| {
                render_in(
                    &folder,
                    &format!("a.toml --size 200x200 --set view.distance=0.2 --at {seconds}"),
                )
            });
            let changed = before
                .pixels
                .iter()
                .zip(&after.pixels)
                .filter(|(a, b)| a[1].abs_diff(b[1]) > 20)
                .count();
            assert!(changed > 1000, "{finish}: {changed}");
        }
    }
}

#[test]
fn with_no_desktop_drawing_prints_nothing() {
    if has_adapter() {
        let folder = Folder::new();
        let mut render = folder.command("render --size 8x8 --out a.png");
        let ran = Ran::of(render.env_remove("XDG_RUNTIME_DIR"));
        assert_eq!((ran.status, ran.err.as_str()), (Some(0), ""));
    }
}
