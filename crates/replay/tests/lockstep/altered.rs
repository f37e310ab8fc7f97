//! Copies of a game with a few bytes changed.

use lockstep_replay::{Game, Group, Options, Report, Setup};
use lockstep_testkit::{Failed, Trial, trial};

use crate::replay;

/// A level, and where in it the player starts.
pub type Spot = (&'static str, u16, u16);

/// An object, the address of one of its constants, that constant and another, and where it comes
/// into play.
pub type Alteration<Where = Spot> = (&'static str, u32, u16, u16, Where);

/// A trial named `PREFIX::altered_OBJECT` for each alteration, which `scene` brings into play.
pub fn trials_of<Where: Copy + Send + 'static>(
    (prefix, game): (&str, &str),
    alterations: &[Alteration<Where>],
    scene: fn(Game, Where) -> Result<(Game, Setup), Failed>,
) -> Vec<Trial> {
    let game = Game::find(game);
    let trial_of = |&(object, address, old, new, place): &Alteration<Where>| {
        let name = format!("{prefix}::altered_{object}");
        trial(name, game.clone(), move |game| {
            let (game, setup) = scene(game, place)?;
            is_found(&game, &setup, (object, address, old, new))
        })
    };
    alterations.iter().map(trial_of).collect()
}

/// With the constant changed, the first finding must be about the object, or about a player in
/// the object's turn: that is where a spring's doing shows.
pub fn is_found(
    game: &Game,
    setup: &Setup,
    (object, address, old, new): (&str, u32, u16, u16),
) -> Result<(), Failed> {
    let hack = altered(game, address, old, new)?;
    let report = replay(&hack, setup, Options::default())?;
    let group = first_finding(&report)?;
    let actor = group.first.actor.as_ref().and_then(|it| it.name.as_deref());
    match subject(group) {
        Some(name) if name == object => Ok(()),
        Some("sonic" | "tails" | "knuckles") if actor == Some(object) => Ok(()),
        _ => Err(format!("not about {object}: {group:#?}").into()),
    }
}

/// With the big-endian `words` written from each address on.
pub fn patched(game: &Game, patches: &[(u32, &[u16])]) -> Result<Game, Failed> {
    let mut bytes = game.rom().ok_or("not a cartridge")?.bytes().to_vec();
    for &(address, words) in patches {
        let new: Vec<u8> = words.iter().flat_map(|word| word.to_be_bytes()).collect();
        bytes[address as usize..][..new.len()].copy_from_slice(&new);
    }
    Ok(Game::from_bytes("altered", bytes)?)
}

/// With the word at `address`, which must be `old`, made `new`.
pub fn altered(game: &Game, address: u32, old: u16, new: u16) -> Result<Game, Failed> {
    let bytes = game.rom().ok_or("not a cartridge")?.bytes();
    assert_eq!(
        bytes[address as usize..][..2],
        old.to_be_bytes(),
        "at ${address:06X}"
    );
    patched(game, &[(address, &[new])])
}

pub fn first_finding(report: &Report) -> Result<&Group, Failed> {
    Ok(report
        .findings
        .first()
        .ok_or_else(|| format!("no finding in {} ticks: {:?}", report.ticks, report.doubt()))?)
}

/// The object that a finding is about.
pub fn subject(group: &Group) -> Option<&str> {
    group.first.subject()?.name.as_deref()
}
