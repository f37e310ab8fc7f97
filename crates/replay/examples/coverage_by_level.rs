//! Replays a movie, and gives the coverage of each level on its way: `coverage_by_level GAME MOVIE`.

use std::error::Error;

use lockstep_media::{Movie, RomFolder};
use lockstep_replay::{Game, Lockstep, Options, Playback, Setup};

fn main() -> Result<(), Box<dyn Error>> {
    let [_, game, movie] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: coverage_by_level GAME MOVIE".into());
    };
    let mut setup = Setup::default();
    setup.movie = Some(Movie::open(movie)?);
    let roms = RomFolder::locate(None);
    let game = Game::open(game.as_ref(), &roms, setup.movie.as_ref())?;
    let profile = game.profile_for("this")?;
    let playback = Playback::new(&game, &setup)?;
    let mut lockstep = Lockstep::new(&game, playback, Options::default())?.ok_or("no model")?;

    let (mut level, mut before, mut goes_on) = (None, [0; 3], true);
    while goes_on {
        goes_on = lockstep.run_frame()?;
        let now = profile.level_in(lockstep.playback().machine().ram());
        let now = now.map(|it| &it.id);
        if goes_on && now == level {
            continue;
        }
        let report = lockstep.report();
        let (verified, borrowed) = (
            report.coverage.verified_turns(),
            report.coverage.borrowed_turns(),
        );
        let totals = [report.ticks, verified, verified + borrowed];
        let [ticks, verified, all] = [0, 1, 2].map(|it| totals[it] - before[it]);
        if let Some(id) = level.filter(|_| ticks > 0) {
            println!("{id}: {ticks} ticks, {verified} of {all} object-ticks verified");
        }
        (level, before) = (now, totals);
    }
    let report = lockstep.report();
    println!("{:?} after {} ticks", report.verdict(), report.ticks);
    Ok(())
}
