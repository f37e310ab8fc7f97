//! Level content, from a hack whose data may be anything. It takes the games in the ROM folder too.

use std::sync::{Arc, LazyLock};

use lockstep_profile::model::{Context, IMAGE_SIZE, Layout, ModelProfile, Seeded};
use lockstep_replay::Game;
use lockstep_sonic::World;

use crate::Target;

struct Readable {
    game: Game,
    model: ModelProfile,
    layout: Layout,
    places: Vec<u32>,
}

static GAMES: LazyLock<Vec<Readable>> = LazyLock::new(|| {
    let readable = |id| {
        let game = Game::find(id)?;
        let profile = game.profile()?;
        let model = ModelProfile::load(profile).ok()??;
        Some(Readable {
            layout: model.layout::<World>(profile).ok()?,
            places: profile.symbols.iter().map(|(_, at)| at).collect(),
            model,
            game,
        })
    };
    let ids = ["demo", "s1", "s2", "s3k"];
    ids.into_iter().filter_map(readable).collect()
});

/// A game, a level, and then runs of noise: each at a symbol or anywhere, in the ROM or in RAM.
pub const LEVEL: Target = Target {
    name: "level",
    read: |input, _| read(input).is_some(),
    seeds: || vec![vec![0, 0]],
};

fn read(input: &[u8]) -> Option<World> {
    let (&[game, level], runs) = input.split_first_chunk()?;
    let it = &GAMES[usize::from(game) % GAMES.len()];
    let profile = it.game.profile()?;
    let mut rom: Arc<[u8]> = it.game.rom()?.bytes().into();
    let mut ram = [0; IMAGE_SIZE];
    for store in &profile.levels[usize::from(level) % profile.levels.len()].stores {
        let _ = store.value.write(&mut ram, store.number);
    }
    for run in runs.chunks_exact(6).take(32) {
        let [kind, length, noise] = [run[0], run[4], run[5]];
        let place = usize::from(u16::from_be_bytes([run[1], run[2]]));
        let start = match kind & 1 {
            0 => it.places[place % it.places.len()] as usize + usize::from(run[3]),
            _ => place << 8 | usize::from(run[3]),
        };
        let is_ram = start >> 16 & 0xFF == 0xFF;
        let memory = if is_ram {
            &mut ram
        } else {
            Arc::get_mut(&mut rom)?
        };
        let start = start % memory.len();
        let end = memory
            .len()
            .min(start + (usize::from(length) << (kind >> 5)));
        match kind & 2 {
            0 => memory[start..end].fill(noise),
            _ => fastrand::Rng::with_seed(noise.into()).fill(&mut memory[start..end]),
        }
    }
    World::for_level(
        (profile, &it.model, &it.layout),
        &ram,
        &mut Context::new(rom),
    )
    .ok()
}
