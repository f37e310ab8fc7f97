//! A fan engine's log and terrain, each as far as the model.

use std::sync::LazyLock;

use lockstep_engines::log::{AngleUnit, Format};
use lockstep_engines::{
    Hero, Log, Options, RuleSet, Simulation, Terrain, Verdict, course, each_tick,
};
use lockstep_media::Movie;

use crate::{Target, each, gzip, joined, parts, utf16};

static COURSE: LazyLock<Terrain> = LazyLock::new(course::terrain);

fn run_on(terrain: &Terrain, rules: RuleSet) -> Option<Simulation> {
    let movie = Movie::typed("right*20 left+jump*20").expect("sound input");
    let pads = course::pads_of(&movie).expect("it is in memory");
    Simulation::new(rules, Hero::Sonic, terrain, None, pads).ok()
}

/// The first byte chooses the options.
pub const LOG: Target = Target {
    name: "log",
    read: |input, scratch| {
        let Some((choices, text)) = input.split_first() else {
            return false;
        };
        let chose = |bit: u8| choices >> bit & 1 != 0;
        let format = Format {
            hex: chose(0),
            y_up: chose(1),
            fixed: chose(2).then_some(16),
            angle: [AngleUnit::Game, AngleUnit::Degrees][usize::from(chose(3))],
            ..Format::default()
        };
        let options = Options {
            skip_repeats: chose(4),
            ..Options::default()
        };
        let has = |name: &str| Simulation::place_named(name).is_some();
        let Ok(mut log) = Log::open(&scratch.file("log.csv", text), &format, &has) else {
            return false;
        };
        log.take_pads(None);
        let rules = RuleSet::ALL[usize::from(choices >> 6)];
        let mut model = run_on(&COURSE, rules).expect("the course has a start");
        let report = each_tick::check(&mut model, &log, &options);
        assert!(!report.is_ok_and(|it| it.verdict() == Verdict::Match));
        true
    },
    seeds: || {
        let plain = "frame,x,y,xsp,ysp,gsp,angle,grounded,rolling,hlock,right\n\
            0,192.05,428,0.046875,0,0.046875,0,true,0,0,1\n1,192.14,428,9e-2,-6.5,0.09,315,0,1,30,1\n";
        let hex = "tick,lag,pad1,x,x_sub,vy\n9,0,08,C0,0C00,FFF4\nA,1,28,$C0,2400,0x0\n";
        let spreadsheet = "A title\nX Pos;GSP\n1.234,5;(0,25)\n";
        vec![
            [&[8], plain.as_bytes()].concat(),
            [&[1], &gzip(hex.as_bytes())[..]].concat(),
            [&[2], &utf16(spreadsheet)[..]].concat(),
        ]
    },
};

/// A terrain, and the tileset and picture that a map may name.
pub const TERRAIN: Target = Target {
    name: "terrain",
    read: |input, scratch| {
        let [terrain, tileset, picture] = parts(input);
        let harmless = |text: &[u8]| match text.starts_with(b"\x89PNG") {
            true => text.to_vec(),
            false => without_paths(text),
        };
        scratch.file("set", &harmless(tileset));
        scratch.file("picture", picture);
        let terrain = Terrain::open(&scratch.file("terrain", &harmless(terrain)));
        let model = terrain.ok().and_then(|it| run_on(&it, RuleSet::Sonic2));
        model.is_some_and(|mut it| it.write_csv(&mut std::io::sink()).is_ok())
    },
    seeds: || {
        let shapes = r#"<map orientation="orthogonal" width="6" height="6" tilewidth="16" tileheight="16">
            <objectgroup name="solid"><object y="70" rotation="5"><polygon points="0,0 90,0 90,20 0,20"/></object>
            <object width="9" height="9"><ellipse/></object><object name="start" x="40" y="40"/></objectgroup></map>"#;
        let tiles = r#"{"orientation":"orthogonal","width":6,"height":6,"tilewidth":16,"tileheight":16,
            "tilesets":[{"firstgid":1,"source":"set"}],"layers":[{"name":"Path 1","encoding":"base64",
            "chunks":[{"x":2,"y":5,"width":2,"height":1,"data":"IQAAACEAAIA="}]}]}"#;
        let tileset =
            r#"<tileset tilewidth="16" tileheight="16"><image source="picture"/></tileset>"#;
        let small = Terrain::from_bytes("map".as_ref(), shapes.as_bytes()).expect("a sound map");
        let mut seeds = each(&[shapes, &small.to_json()]);
        seeds.push(small.to_png());
        seeds.push(joined(&[
            tiles.as_bytes(),
            tileset.as_bytes(),
            &small.to_png(),
        ]));
        seeds
    },
};

/// So that a fuzzer never reads outside its own folder. A slash is kept where it ends a tag, and
/// the escapes that could spell one are not.
fn without_paths(text: &[u8]) -> Vec<u8> {
    let harmless = |(place, &byte): (usize, &u8)| match byte {
        b'/' if text[..place].ends_with(b"<") || text[place..].starts_with(b"/>") => byte,
        b'/' | b'\\' | b'&' => b'_',
        _ => byte,
    };
    text.iter().enumerate().map(harmless).collect()
}
