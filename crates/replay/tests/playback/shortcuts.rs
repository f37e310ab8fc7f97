//! The machine's shortcuts change nothing in a game that is being played, in the middle of a frame too.

use lockstep_media::Movie;
use lockstep_replay::{Event, Game, Playback, Setup};
use lockstep_testkit::{Failed, Trial, slow, trial};

const Z80_STACKS: std::ops::Range<u32> = 0xA0_1FFC..0xA0_2000;

pub fn trials() -> Vec<Trial> {
    let of = |id: &str, level: Option<&'static str>| {
        let name = format!("shortcuts::{id}::{}", level.unwrap_or("attract"));
        trial(name, Game::find(id), move |game| compare(&game, level))
    };
    vec![
        of("demo", None),
        of("demo-cd", None),
        of("s1", Some("lz1")),
        of("s2", Some("cpz1")),
        slow(of("s3k", Some("aiz1"))),
        slow(of("cd", Some("ppz1"))),
        slow(of("cd", Some("ss1"))),
    ]
}

fn compare(game: &Game, level: Option<&str>) -> Result<(), Failed> {
    let mut setup = Setup::default();
    (setup.level, setup.frames) = (level.map(Into::into), Some(900));
    if level.is_some() {
        setup.movie = Some(Movie::typed(&"right*50 right+jump*10 ".repeat(15))?);
    }
    let [mut quick, mut plain] = [Playback::new(game, &setup)?, Playback::new(game, &setup)?];
    plain.machine_mut().skip_wait_loops(false);
    plain.machine_mut().translate_code(false);
    for count in 0.. {
        let event = quick.run()?;
        assert_eq!(event, plain.run()?);
        let machines = [quick.machine(), plain.machine()];
        assert_eq!(machines[0].cycles(), machines[1].cycles());
        if count % 7 == 0 {
            assert_eq!(machines[0].snapshot(), machines[1].snapshot());
            let peeks = machines.map(|it| Z80_STACKS.map(|at| it.peek(at)).collect::<Vec<_>>());
            assert_eq!(peeks[0], peeks[1]);
        }
        if event == Event::End {
            break;
        }
    }
    Ok(())
}
