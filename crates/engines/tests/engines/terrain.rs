//! Masks, Tiled maps and tables of blocks, and the course's files.

use std::fs;
use std::io::Write;
use std::path::Path;

use base64::Engine;
use lockstep_engines::{Field, Hero, Original, RuleSet, Simulation, Terrain, course};
use lockstep_media::Movie;
use lockstep_testkit::Trial;
use serde_json::json;

use crate::{COURSE, plain};

pub fn trials() -> Vec<Trial> {
    plain![
        the_courses_files_are_current,
        the_course_is_the_same_in_each_format,
        a_drawn_slope_has_its_angle,
        masks_are_read_in_any_colours,
        tiles_are_flipped_and_encoded_as_tiled_does,
        a_pit_ends_the_run_and_says_so,
        bad_terrain_is_refused_with_its_cause,
        damaged_maps_never_panic,
    ]
}

fn read(bytes: impl AsRef<[u8]>) -> Result<Terrain, String> {
    Terrain::from_bytes(Path::new("terrain"), bytes.as_ref()).map_err(|it| it.to_string())
}

fn png(width: u32, height: u32, colour: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    let pixels: Vec<u8> = (0..width * height)
        .flat_map(|it| colour(it % width, it / width))
        .collect();
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder
        .write_header()
        .unwrap()
        .write_image_data(&pixels)
        .unwrap();
    file
}

fn mask(width: u32, height: u32, is_solid: impl Fn(u32, u32) -> bool) -> Vec<u8> {
    png(width, height, |x, y| {
        [0, 0, 0, u8::from(is_solid(x, y)) * 255]
    })
}

fn the_courses_files_are_current() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("course");
    for (name, bytes) in course::files() {
        let stored = fs::read(folder.join(&name)).unwrap();
        let is_same = match name.ends_with(".png") {
            true => read(&stored) == read(&bytes),
            false => lockstep_media::text::decode(&stored) == lockstep_media::text::decode(&bytes),
        };
        assert!(
            is_same,
            "{name} is stale: run lockstep export course -o crates/engines/course"
        );
    }
}

fn the_course_is_the_same_in_each_format() {
    assert_eq!(COURSE.notes, [""; 0]);
    assert!(
        read(COURSE.to_png()).unwrap() == *COURSE,
        "the mask differs"
    );
    assert!(
        read(COURSE.to_json()).unwrap() == *COURSE,
        "the table differs"
    );
}

fn a_drawn_slope_has_its_angle() {
    let mut misread = Vec::new();
    for steps in 0..256 {
        let (sin, cos) = (f64::from(steps) * std::f64::consts::TAU / 256.0).sin_cos();
        let is_below = |x, y| (f64::from(y) - 53.3) * cos - (f64::from(x) - 56.1) * sin > 0.0;
        let ground = read(mask(112, 112, is_below)).unwrap().ground;
        let middle = ground.shapes[ground.blocks[3 * 7 + 3].shapes[0].unwrap() as usize];
        let error = middle.angle.raw().wrapping_sub(steps as u8) as i8;
        misread.extend((error.abs() > 3).then_some((steps, error)));
    }
    assert_eq!(misread, []);
    // The corner of a ledge is no slope.
    let ledge = read(mask(64, 64, |x, y| x < 24 && y >= 24)).unwrap().ground;
    assert!(
        ledge
            .shapes
            .iter()
            .all(|it| [0, 0x40, 0xFF].contains(&it.angle.raw()))
    );
}

fn masks_are_read_in_any_colours() {
    let is_solid = |x, y| y >= 56 - x / 4;
    let expected = read(mask(64, 64, is_solid)).unwrap().ground;
    let (black, white) = ([0, 0, 0, 255], [255; 4]);
    for [ground, sky] in [
        [black, white],
        [white, black],
        [white, [0; 4]],
        [[120, 70, 10, 255], [170, 200, 255, 255]],
    ] {
        let picture = png(64, 64, |x, y| if is_solid(x, y) { ground } else { sky });
        assert_eq!(
            read(picture).unwrap().ground,
            expected,
            "{ground:?} on {sky:?}"
        );
    }
}

fn tiles_are_flipped_and_encoded_as_tiled_does() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, bytes: &[u8]| fs::write(folder.path().join(name), bytes).unwrap();
    let ramp = |x: u32, y: u32| y >= 15 - x / 2;
    write(
        "tiles.png",
        &mask(33, 16, |x, y| x < 16 || x > 16 && ramp(x - 17, y)),
    );
    write("set.tsx", br#"<tileset tilewidth="16" tileheight="16" spacing="1"><image source="tiles.png"/></tileset>"#);
    let tiles: [u32; 12] = [
        0,
        0x4000_0002,
        0,
        0x2000_0002,
        2,
        0x8000_0002,
        0,
        0,
        1,
        1,
        1,
        1,
    ];
    let expected = read(mask(64, 48, |x, y| match (x / 16, y / 16) {
        (1, 0) => ramp(x % 16, 15 - y),
        (3, 0) => ramp(y, x % 16),
        (0, 1) => ramp(x, y % 16),
        (1, 1) => ramp(15 - x % 16, y % 16),
        (_, row) => row == 2,
    }));

    let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    packer
        .write_all(tiles.map(u32::to_le_bytes).as_flattened())
        .unwrap();
    let packed = base64::prelude::BASE64_STANDARD.encode(packer.finish().unwrap());
    let xml = |data: String| {
        format!(
            r#"<?xml version="1.0"?><map orientation="orthogonal" width="4" height="3" tilewidth="16" tileheight="16">
            <tileset firstgid="1" source="set.tsx"/><tileset firstgid="9" source="absent.tsx"/>
            <layer name="Background" width="1" height="1"><data encoding="csv">9</data></layer>
            <group name="Collision"><layer name="a" visible="0" width="4" height="3">{data}</layer></group></map>"#
        )
    };
    let listed = tiles.map(|it| it.to_string()).join(",\n");
    let json = json!({
        "orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 16, "tileheight": 16,
        "tilesets": [{"firstgid": 1, "tilewidth": 16, "tileheight": 16, "spacing": 1, "image": "tiles.png"}],
        "layers": [{"name": "Tile Layer 1", "chunks": [{"x": 0, "y": 0, "width": 4, "height": 3, "data": tiles}]}],
    });
    let open = |map: String| {
        write("map", map.as_bytes());
        Terrain::open(&folder.path().join("map")).unwrap().ground
    };
    for map in [
        xml(format!(r#"<data encoding="csv">{listed}</data>"#)),
        xml(format!(
            r#"<data encoding="base64" compression="zlib"> {packed} </data>"#
        )),
        xml(format!(
            "<data>{}</data>",
            tiles.map(|it| format!(r#"<tile gid="{it}"/>"#)).concat()
        )),
        json.to_string(),
    ] {
        assert_eq!(open(map), expected.clone().unwrap().ground);
    }

    write(
        "set.tsx",
        br#"<tileset tilewidth="16" tileheight="16"><tile id="1">
        <properties><property name="angle" value="22.5"/></properties>
        <objectgroup><object x="0" y="16"><polygon points="0,0 16,0 16,-8"/></object></objectgroup></tile></tileset>"#,
    );
    let shaped = open(xml(format!(r#"<data encoding="csv">{listed}</data>"#)));
    let angles: Vec<u8> = shaped.shapes.iter().map(|it| it.angle.raw()).collect();
    assert_eq!(
        (angles, shaped.shapes[2].heights[15]),
        (vec![0x90, 0xD0, 0xF0, 0x10], 8)
    );
}

fn a_pit_ends_the_run_and_says_so() {
    let terrain = read(mask(400, 96, |x, y| x < 100 && y >= 64)).unwrap();
    let pads = course::pads_of(&Movie::typed("right*300").unwrap()).unwrap();
    for (hero, y) in [(Hero::Sonic, 44), (Hero::Tails, 48)] {
        let mut simulation =
            Simulation::new(RuleSet::Sonic2, hero, &terrain, None, pads.clone()).unwrap();
        assert_eq!(
            [Field::X, Field::Y].map(|it| simulation.state().raw(it)),
            [64, y]
        );
        assert!(
            simulation
                .write_csv(&mut Vec::new())
                .unwrap()
                .unwrap()
                .contains("fell below")
        );
    }
}

fn bad_terrain_is_refused_with_its_cause() {
    let map = |attributes: &str, inner: &str| {
        format!(r#"<map orientation="orthogonal" tilewidth="16" tileheight="16" {attributes}>{inner}</map>"#).into_bytes()
    };
    let size = r#"width="4" height="4""#;
    for (bytes, cause) in [
        (b"x,y".to_vec(), "not a terrain"),
        (
            mask(64, 64, |_, _| false),
            "nothing in this terrain is solid",
        ),
        (mask(16, 16, |_, y| y > 8), "no room for the player"),
        (COURSE.to_png()[..900].to_vec(), "damaged or truncated"),
        (map(r#"width="99999" height="99999""#, ""), "too large"),
        (map(size, &"<group>".repeat(100)), "nests too deeply"),
        (
            map(
                size,
                r#"<layer width="2" height="1"><data encoding="csv">0</data></layer>"#,
            ),
            "should be 2 numbers",
        ),
        (
            map(
                size,
                r#"<layer width="1" height="1"><data encoding="csv">5</data></layer>"#,
            ),
            "none of the map's tilesets",
        ),
        (
            br#"{"version": 2, "shapes": []}"#.to_vec(),
            "\"version\": 1",
        ),
        (
            br#"{"version": 1, "shapes": [], "paths": [[[1,0,0],[0,0,0],[0,0,0]]]}"#.to_vec(),
            "not listed",
        ),
    ] {
        let error = read(bytes).unwrap_err();
        assert!(error.contains(cause), "{cause}: {error}");
    }
}

fn damaged_maps_never_panic() {
    let map = r#"<map orientation="orthogonal" width="6" height="6" tilewidth="16" tileheight="16">
        <tileset firstgid="1" tilewidth="16" tileheight="16"><tile id="0"><objectgroup><object x="0" y="4" width="16" height="12">
        <ellipse/></object></objectgroup></tile></tileset>
        <layer name="ground" offsetx="3" width="2" height="1"><data encoding="csv">1,2147483649</data></layer>
        <objectgroup name="solid"><object x="0" y="70" rotation="5"><polygon points="0,0 90,0 90,20 0,20"/></object>
        <object gid="1" x="9" y="30"/><object name="start" x="40" y="40"/></objectgroup></map>"#;
    let table = read(map).unwrap().to_json();
    let pieces = [
        "-",
        "0",
        "9",
        "4294967295",
        "1e9",
        ".5",
        "\"",
        "<",
        ",",
        "[]",
        "-128",
    ];
    let pads = course::pads_of(&Movie::typed("right*20 left+jump*30").unwrap()).unwrap();
    let (mut random, mut played) = (fastrand::Rng::with_seed(1), 0);
    for round in 0..600 {
        let text = crate::damaged([map, &table][round % 2], &pieces, &mut random);
        let rules = RuleSet::ALL[round / 2 % 4];
        if let Ok(mut simulation) =
            read(text).and_then(|it| Simulation::new(rules, Hero::Sonic, &it, None, pads.clone()))
        {
            simulation.write_csv(&mut Vec::new()).unwrap();
            played += 1;
        }
    }
    assert!(played > 20);
}
