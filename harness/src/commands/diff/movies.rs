//! `lockstep diff GAME A B`: where two runs part, and the frames gained in each act.

use std::fmt::Write;
use std::path::Path;

use lockstep_replay::{Diff, Game, Split, splits};
use serde::Serialize;
use serde_json::json;

use super::report::{Compared, run_to_end};
use crate::exit::{Exit, Result};
use crate::options::{Global, Opened, Play};
use crate::output;
use crate::progress::Progress;

/// Each pair is of the first movie and the second. An act that one did not finish has no figure for it.
#[derive(Serialize)]
struct Act {
    level: String,
    frames: [Option<u64>; 2],
    /// By the second.
    gained: Option<i64>,
    /// How much sooner the second finishes the act, from the start of the run.
    ahead: Option<i64>,
}

pub fn run(
    game: &Path,
    first: &Play,
    second: &Play,
    ignore: &[String],
    global: &Global,
) -> Result<Exit> {
    let first = first.open(game, global)?;
    let game = &first.game.clone();
    let mut runs = [first, second.open_with(|_| Ok(game.clone()))?];
    let mut diff = Diff::of_movies(game, [&runs[0].setup, &runs[1].setup], ignore)?;
    let acts = paired([play(&mut runs[0])?, play(&mut runs[1])?]);
    run_to_end(&mut diff)?;

    let compared = Compared::new(&diff, [game; 2], ["first", "second"]);
    if global.json {
        let mut document = compared.json()?;
        document["acts"] = json!(acts);
        let inputs = diff.inputs_part().map(|it| {
            json!({ "tick": it.tick, "frames": it.frames, "pads": it.pads.map(|pads| pads.map(|it| it.0)) })
        });
        document["inputs_part"] = json!(inputs);
        output::json(&document)?;
    } else {
        let [first, second] = runs.each_ref().map(|it| {
            it.setup
                .movie
                .as_ref()
                .map(|it| it.path().display().to_string())
                .unwrap_or_default()
        });
        let mut text = compared
            .text(&format!("{second} against {first}"))
            .to_string();
        if let Some(part) = diff.inputs_part() {
            let [first, second] = [0, 1].map(|it| {
                let [own, other] = part.pads[it];
                let other = if part.pads[0][1] == part.pads[1][1] {
                    String::new()
                } else {
                    format!(" (second pad: {other})")
                };
                format!("{own}{other} in frame {}", part.frames[it])
            });
            let _ = writeln!(
                text,
                "  inputs     part at tick {}: the first holds {first}, the second {second}",
                part.tick
            );
        }
        output::text(text + &table(game, &acts))?;
    }
    Ok(compared.exit())
}

fn play(run: &mut Opened) -> Result<Vec<Split>> {
    let mut playback = run.playback()?;
    let progress = Progress::new(&playback);
    let (splits, stop) = splits(&run.game, &mut playback, |it| progress.update(it))?;
    drop(progress);
    let path = run
        .setup
        .movie
        .as_ref()
        .map_or(Path::new(""), |it| it.path())
        .display();
    stop.iter()
        .for_each(|stop| output::note(format!("{path}: {stop}")));
    run.finish(&mut playback)?;
    Ok(splits)
}

/// An act that is played twice is set beside the other's second time.
fn paired([first, second]: [Vec<Split>; 2]) -> Vec<Act> {
    let mut left: Vec<_> = second.iter().collect();
    let mut pairs: Vec<[Option<&Split>; 2]> = Vec::new();
    for split in &first {
        let place = left.iter().position(|it| it.level == split.level);
        pairs.push([Some(split), place.map(|it| left.remove(it))]);
    }
    pairs.extend(left.into_iter().map(|it| [None, Some(it)]));
    let saving = |[first, second]: [Option<u64>; 2]| Some(first? as i64 - second? as i64);
    let act = |pair: [Option<&Split>; 2]| {
        let frames = pair.map(|it| it?.frames());
        Some(Act {
            level: pair[0].or(pair[1])?.level.clone(),
            frames,
            gained: saving(frames),
            ahead: saving(pair.map(|it| it?.last_frame)),
        })
    };
    pairs.into_iter().filter_map(act).collect()
}

fn table(game: &Game, acts: &[Act]) -> String {
    if acts.iter().all(|it| it.frames == [None; 2]) {
        return "  acts       neither movie finishes one, so there are no times to compare\n"
            .into();
    }
    let row =
        |name: &str, [a, b, c, d]: [String; 4]| format!("{name:<28} {a:>8} {b:>8} {c:>8} {d:>8}\n");
    let mut text = "\n".to_owned()
        + &row(
            "frames in each act",
            ["first", "second", "gained", "ahead"].map(Into::into),
        );
    for act in acts {
        let level = game.profile().and_then(|it| it.level(&act.level));
        let [first, second] = act
            .frames
            .map(|it| it.map_or("-".into(), |it| it.to_string()));
        let [gained, ahead] =
            [act.gained, act.ahead].map(|it| it.map_or("-".into(), |it| format!("{it:+}")));
        text += &row(
            level.map_or(&act.level, |it| &it.name),
            [first, second, gained, ahead],
        );
    }
    text
}
