//! The test course, put into a copy of Sonic 1 and of Sonic 2. The game's own code then has to give
//! the rows that the model gives on the course as a user's terrain.

use std::ops::Range;

use lockstep_engines::log::Format;
use lockstep_engines::{Field, GameRun, Options, Original, RuleSet, Verdict, compare, course};
use lockstep_media::Movie;
use lockstep_media::movie::{Input, Pace, Pad};
use lockstep_profile::{Profile, Ram};
use lockstep_replay::{Event, Game, Playback, Setup};
use lockstep_sonic::Block;
use lockstep_testkit::{Failed, Trial, trial};

use crate::{COURSE, csv_of, on_course, parse};

/// Sonic 1 has one path, and swaps this chunk for the next on the far half of a loop.
const LOOP_CHUNK: usize = 0x35;
const LOOP: Range<f64> = 2560.0..2816.0;
const LOOP_MARK: u8 = 0x80;
/// Its chunks from here on are no tunnels.
const FIRST_PLAIN_CHUNK: usize = 0x37;
/// Its table from blocks to shapes is found through this pointer, and is put in unused chunks.
const SHAPE_INDEX: (usize, usize) = (0xF796, 0x0200);
const RING_INDEX: usize = 0xE_4300;
/// Sonic 2's object, and where its centre goes with which subtype: before, on top of and after the loop.
const PATH_SWAPPER: u8 = 3;
const SWAPPERS: [(u16, u16, u8); 3] = [(2528, 384, 0x02), (2688, 352, 0x10), (2848, 384, 0x1A)];

pub fn trials() -> Vec<Trial> {
    let games = [("s1", RuleSet::Sonic1), ("s2", RuleSet::Sonic2)];
    let trials = games.map(|(id, rules)| {
        [
            trial(
                format!("in_game::{id}_plays_the_course_as_the_model_does"),
                Game::find(id),
                move |game| agree(&game, rules, &course::movie(), None),
            ),
            trial(
                format!("in_game::{id}_agrees_under_random_input"),
                Game::find(id),
                move |game| {
                    let starts = [200, 1600, 2300, 3300, 4100].into_iter().zip(1..);
                    starts.into_iter().try_for_each(|(x, seed)| {
                        let (mut movie, start) = (random(seed), Some([x, 370]));
                        if rules == RuleSet::Sonic1 {
                            movie = before_a_jump_in_the_loop(&movie, start)?;
                        }
                        agree(&game, rules, &movie, start)
                    })
                },
            ),
        ]
    });
    trials.into_iter().flatten().collect()
}

/// It begins with a wait, long enough for Sonic 2's Sonic to get bored in some runs.
fn random(seed: u64) -> Movie {
    let mut random = fastrand::Rng::with_seed(seed);
    let buttons = [
        "right",
        "right",
        "right",
        "left",
        "left",
        "none",
        "down",
        "jump",
        "right+jump",
        "left+jump",
        "down+jump",
    ];
    let steps = (0..30).map(|_| {
        format!(
            "{}*{}",
            buttons[random.usize(..buttons.len())],
            random.u32(1..60)
        )
    });
    let steps: Vec<String> = steps.collect();
    Movie::typed(&format!("right*2 none*{} {}", seed * 50, steps.join(" "))).unwrap()
}

/// Sonic 1 changes a loop's path by his angle, and the course by where he is. They are the same
/// ground only for as long as he stays on it.
fn before_a_jump_in_the_loop(movie: &Movie, start: Option<[u16; 2]>) -> Result<Movie, Failed> {
    let (mut inputs, mut has_jumped) = (Vec::new(), false);
    on_course(RuleSet::Sonic1, movie, start).for_each_tick(|it| {
        let state = it.state();
        has_jumped |= state.is(Field::InAir) && LOOP.contains(&state[Field::X]);
        inputs.extend((!has_jumped).then(|| (Input::new(it.held(), Pad::NONE), 1)));
        Ok(())
    })?;
    Ok(Movie::from_runs(Pace::Poll, inputs)?)
}

fn agree(
    game: &Game,
    rules: RuleSet,
    movie: &Movie,
    start: Option<[u16; 2]>,
) -> Result<(), Failed> {
    let simulation = on_course(rules, movie, start);
    let [x, y] = [Field::X, Field::Y].map(|it| simulation.state().raw(it));
    let expected = parse(&csv_of(simulation), &Format::default())?;

    let profile = game.profile_for("the test")?.clone();
    let game = Game::from_bytes("course", with_shapes_and_objects(game, &profile, rules))?;
    let mut setup = Setup::default();
    (setup.level, setup.movie) = (Some(profile.levels[0].id.clone()), Some(movie.clone()));
    setup.set = vec![format!("player.x={x}"), format!("player.y={y}")];
    // His first turn, under the title card, is on the act's own ground.
    let at_rest = ["angle", "in_air", "y_speed", "y_subpixel", "control_lock"];
    setup.set.extend(at_rest.map(|it| format!("player.{it}=0")));
    setup.set.extend([
        format!("camera.x={}", x - 160),
        format!("camera.y={}", y - 96),
    ]);
    let mut playback = Playback::new(&game, &setup)?;
    while playback.run()? != Event::Address(profile.level_loop) {}
    lay_out(playback.machine_mut().ram_mut(), &profile, rules);

    let options = Options {
        offset: Some(0),
        ..Options::default()
    };
    let result = compare(&mut GameRun::new(playback, profile), &expected, &options);
    assert_eq!(
        result.verdict(),
        Verdict::Match,
        "from {start:?}: {:?} {:?}",
        result.doubt,
        result.finding
    );
    assert_eq!(
        (result.compared as u64, expected.columns.len()),
        (movie.info().length, Field::ALL.len())
    );
    Ok(())
}

fn symbol(profile: &Profile, name: &str) -> usize {
    profile.symbols.get(name).unwrap() as usize
}

fn put(memory: &mut [u8], at: usize, bytes: &[u8]) {
    memory[at..][..bytes.len()].copy_from_slice(bytes);
}

/// The course's shapes, and a first act with no objects but those that swap paths.
fn with_shapes_and_objects(game: &Game, profile: &Profile, rules: RuleSet) -> Vec<u8> {
    let mut rom = game.rom().unwrap().bytes().to_vec();
    let [angles, heights, widths] =
        ["angle_map", "height_maps", "width_maps"].map(|it| symbol(profile, it));
    assert!(COURSE.ground.shapes.len() < 256);
    for (shape, number) in COURSE.ground.shapes.iter().zip(1..) {
        rom[angles + number] = shape.angle.raw();
        put(
            &mut rom,
            heights + 16 * number,
            &shape.heights.map(|it| it as u8),
        );
        put(
            &mut rom,
            widths + 16 * number,
            &shape.widths.map(|it| it as u8),
        );
    }
    let mut replace_first_list = |index: usize, list: &[u8]| {
        let first = index + usize::from(u16::from_be_bytes([rom[index], rom[index + 1]]));
        put(&mut rom, first, &[list, &[0xFF, 0xFF, 0, 0, 0, 0]].concat());
    };
    let mut objects = Vec::new();
    if rules == RuleSet::Sonic2 {
        replace_first_list(RING_INDEX, &[]);
        for (x, y, subtype) in SWAPPERS {
            objects.extend([x.to_be_bytes(), y.to_be_bytes(), [PATH_SWAPPER, subtype]].concat());
        }
    }
    replace_first_list(symbol(profile, "placement_index"), &objects);
    rom
}

/// Writes the course over the chunks and layout that the game has unpacked.
fn lay_out(ram: &mut Ram, profile: &Profile, rules: RuleSet) {
    let at = |name: &str| symbol(profile, name) & 0xFFFF;
    let [width, height] = COURSE.size();
    let is_sonic_1 = rules == RuleSet::Sonic1;
    let (side, row_bytes, rows) = if is_sonic_1 {
        (16, 0x80, 8)
    } else {
        (8, 0x100, 16)
    };
    let block_at = |column: usize, row: usize| {
        let block = COURSE
            .ground
            .blocks
            .get(row * COURSE.ground.columns + column);
        block.copied().unwrap_or_default()
    };
    let mut pairs = vec![[None; 2]];
    let mut cell = |block: Block, path: usize| -> u16 {
        let solidity = |path: usize| {
            block.shapes[path].map_or(0, |_| if block.top_only[path] { 1 } else { 3 })
        };
        if is_sonic_1 {
            block.shapes[path].map_or(0, |it| it as u16 + 1) | solidity(path) << 13
        } else {
            place_in(&mut pairs, block.shapes) as u16 | solidity(0) << 12 | solidity(1) << 14
        }
    };

    let (layout, mut chunks) = (at("level_layout"), vec![vec![0; side * side * 2]]);
    for row in 0..rows {
        ram[layout + row * row_bytes..][..row_bytes / 2].fill(0);
        for column in 0..width / 16 / side {
            let [near, far] = [0, 1].map(|path| {
                let blocks = (0..side * side)
                    .map(|it| block_at(column * side + it % side, row * side + it / side));
                blocks
                    .flat_map(|it| cell(it, path).to_be_bytes())
                    .collect::<Vec<u8>>()
            });
            // Sonic 1 stores no chunk 0.
            let mut store = |number: usize, chunk: &[u8]| {
                put(ram, (number - usize::from(is_sonic_1)) * chunk.len(), chunk);
                number as u8
            };
            let number = if near != far {
                store(LOOP_CHUNK + 1, &far);
                store(LOOP_CHUNK, &near) | LOOP_MARK
            } else {
                let first = if is_sonic_1 { FIRST_PLAIN_CHUNK } else { 0 };
                store(first + place_in(&mut chunks, near.clone()), &near)
            };
            ram[layout + row * row_bytes + column] = number;
        }
    }
    if is_sonic_1 {
        assert!(
            FIRST_PLAIN_CHUNK + chunks.len() <= 0x53,
            "the chunks overflow"
        );
        put(
            ram,
            SHAPE_INDEX.0,
            &(0xFF_0000 + SHAPE_INDEX.1 as u32).to_be_bytes(),
        );
        put(ram, SHAPE_INDEX.1, &(0..=255).collect::<Vec<u8>>());
    } else {
        for (path, index) in ["first_path", "second_path"].into_iter().enumerate() {
            let shapes: Vec<u8> = pairs
                .iter()
                .map(|it| it[path].map_or(0, |it| it as u8 + 1))
                .collect();
            put(ram, at(index), &shapes);
        }
    }
    for (limit, pixels) in [
        // Past the course's last wall, since an act shuts him in once he nears its end.
        ("camera_right", 2 * width),
        ("camera_bottom", height - 224),
        ("camera_next_bottom", height - 224),
    ] {
        put(ram, at(limit), &(pixels as u16).to_be_bytes());
    }
}

fn place_in<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|it| *it == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}
