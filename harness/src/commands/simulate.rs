//! `lockstep simulate`: the model on a user's own terrain, with no game.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use lockstep_engines::{Field, Original, RuleSet, Simulation};
use lockstep_media::{AtomicFile, Error, Movie, write_atomically};
use lockstep_replay::Setup;
use serde_json::json;

use crate::exit::{Exit, Failure, Result};
use crate::options::{Global, refuse_to_overwrite};
use crate::output::{self, SCHEMA};
use crate::terrain::TerrainArgs;

#[derive(clap::Args)]
#[command(override_usage = "lockstep simulate --rules RULES --terrain FILE [MOVIE]")]
pub struct Args {
    /// A .bk2, .gmv or poll movie, with an input for each tick [default on the course: its own]
    movie: Option<PathBuf>,
    #[command(flatten)]
    ground: TerrainArgs,
    /// Typed input in place of a movie, such as "right*60 right+jump*10"
    #[arg(long, value_name = "TEXT", conflicts_with = "movie")]
    input: Option<String>,
    /// Stop after N ticks [default: the movie's end]
    #[arg(long, value_name = "N")]
    frames: Option<u64>,
    /// sonic (the default), tails or knuckles
    #[arg(long, value_name = "NAME")]
    character: Option<String>,
    /// Set a value before the first tick, such as player.ground_speed=0x600
    #[arg(long, value_name = "NAME=NUMBER")]
    set: Vec<String>,
    /// Write the rows here, not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Also save the terrain as it was understood: a mask (.png), or its heights and angles (.json)
    #[arg(long, value_name = "FILE")]
    save_terrain: Option<PathBuf>,
}

pub fn run(args: &Args, global: &Global) -> Result<Exit> {
    let mut setup = Setup::default();
    let from_file = args.movie.as_ref().map(Movie::open);
    setup.movie = from_file
        .or_else(|| args.input.as_deref().map(Movie::typed))
        .transpose()?;
    (setup.frames, setup.character, setup.set) =
        (args.frames, args.character.clone(), args.set.clone());
    let stage = args.ground.open(&setup, None)?;
    let rules = args.ground.required_rules()?;
    let mut simulation = stage.simulation(rules)?;

    for path in args.output.iter().chain(&args.save_terrain) {
        let inputs = args.movie.iter().chain(&args.ground.terrain);
        refuse_to_overwrite(path, inputs.map(PathBuf::as_path))?;
    }
    if let Some(path) = &args.save_terrain {
        let is_json = path
            .extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("json"));
        let bytes = if is_json {
            stage.terrain.to_json().into()
        } else {
            stage.terrain.to_png()
        };
        write_atomically(path, &bytes)?;
    }

    let mut write = |out: &mut dyn Write| {
        let stopped = if global.json {
            write_json(&mut simulation, rules, out)
        } else {
            simulation.write_csv(out)
        };
        out.flush().and(stopped)
    };
    let stopped = match args.output.as_deref() {
        Some(path) => write_file(path, write)?,
        None => match write(&mut BufWriter::new(io::stdout().lock())) {
            Ok(stopped) => stopped,
            Err(error) => output::written(Err(error)).map(|_| None)?,
        },
    };
    stopped.map_or(Ok(Exit::Success), |cause| {
        Err(Failure::new(Exit::Inconclusive, cause))
    })
}

fn write_file<T>(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> Result<T> {
    let mut file = AtomicFile::create(path)?;
    let result = write(&mut file).map_err(|error| Error::io(path, &error))?;
    file.commit()?;
    Ok(result)
}

/// The game's own integers, so a position's fraction has a column of its own.
fn write_json(
    simulation: &mut Simulation,
    rules: RuleSet,
    out: &mut dyn Write,
) -> io::Result<Option<String>> {
    let fields = Field::ALL.map(Field::name);
    let columns = json!(
        [
            &["frame", "pad1"][..],
            &fields,
            &["x_subpixel", "y_subpixel"]
        ]
        .concat()
    );
    write!(
        out,
        r#"{{"schema":{SCHEMA},"rules":"{}","columns":{columns},"rows":["#,
        rules.id()
    )?;
    let stopped = simulation.for_each_tick(|it| {
        let (state, frame) = (it.state(), it.moment().frame);
        let subpixels = [Field::X, Field::Y].map(|field| state.subpixel(field));
        let row = [
            &[frame, it.held().0.into()][..],
            &Field::ALL.map(|field| state.raw(field)),
            &subpixels,
        ];
        write!(
            out,
            "{}\n{}",
            if frame == 0 { "" } else { "," },
            json!(row.concat())
        )
    })?;
    writeln!(
        out,
        "\n],\"ticks\":{},\"error\":{}}}",
        simulation.moment().tick,
        json!(stopped)
    )?;
    Ok(stopped)
}
