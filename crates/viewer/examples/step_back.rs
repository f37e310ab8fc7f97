//! Times the window's steps back over a whole movie: `step_back GAME MOVIE`.
//!
//! A step replays from the last copy, so the dearest between two copies is the one to the last tick
//! before the second. It takes every one of those, and now and then a long run of steps.

use std::error::Error;
use std::time::Duration;

use cpu_time::ThreadTime;
use lockstep_media::{Movie, RomFolder};
use lockstep_replay::{Game, Setup};
use lockstep_viewer::COPY_SPACING;
use lockstep_viewer::app::{App, Keys, Settings};

const LONG_RUN: u64 = 200;
const LONG_RUNS_APART: u64 = 8192;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, game, movie] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: step_back GAME MOVIE".into());
    };
    let (roms, mut setup) = (RomFolder::locate(None), Setup::default());
    setup.movie = Some(Movie::open(movie)?);
    let game = Game::open(game.as_ref(), &roms, setup.movie.as_ref())?;
    let settings = Settings {
        keys: Keys::default(),
        roms,
        folder: ".".into(),
        record: None,
    };
    let mut app = App::new(game, setup, settings)?;
    let (mut steps, mut copy, mut long_run_at) = (Vec::new(), 0, LONG_RUNS_APART);
    loop {
        let (frames, tick) = app.position();
        copy = frames.max(copy + 1).next_multiple_of(COPY_SPACING);
        let goal = tick + copy + 1 - frames;
        app.go_to(goal);
        let (reached, is_last) = (app.position(), app.position().1 < goal);
        let mut back_to = copy;
        if copy >= long_run_at {
            (back_to, long_run_at) = (copy - LONG_RUN, copy + LONG_RUNS_APART);
        }
        while app.position().0 > back_to {
            let (start, from) = (ThreadTime::now(), app.position());
            app.press("Comma");
            app.draw();
            steps.push((start.elapsed(), from));
            if app.position().0 + COPY_SPACING < reached.0 {
                // The window has time to itself between two presses.
                app.update(Duration::ZERO, &mut Vec::new());
            }
        }
        if is_last {
            break;
        }
        if app.position().0 + COPY_SPACING < reached.0 {
            app.go_to(reached.1);
        }
    }
    steps.sort();
    let (median, _) = steps[steps.len() / 2];
    println!(
        "{} steps back took a median of {median:.1?} of CPU. The slowest:",
        steps.len()
    );
    for (time, (frame, tick)) in steps.iter().rev().take(5) {
        println!("{time:.1?} from tick {tick}, frame {frame}");
    }
    Ok(())
}
