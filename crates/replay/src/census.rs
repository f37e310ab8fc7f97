//! Which of the objects that a game places have a model, zone by zone.

use std::collections::BTreeSet;

use lockstep_profile::model::{Context, IMAGE_SIZE, Layout, ModelProfile, Seeded};
use lockstep_profile::{Module, Profile};
use lockstep_sonic::World;
use lockstep_sonic::level::{PlacedKind, Placement};

use crate::Game;

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ZoneCensus {
    pub zone: String,
    pub modelled: BTreeSet<String>,
    pub borrowed: BTreeSet<String>,
}

impl ZoneCensus {
    fn count<'a>(&mut self, placements: impl IntoIterator<Item = &'a Placement>, layout: &Layout) {
        for placement in placements {
            match placement.kind {
                PlacedKind::Modelled(kind) => {
                    let id = layout.slots.kinds[kind].id;
                    self.modelled
                        .extend(id.and_then(|id| layout.slots.name_of(id, None)));
                }
                PlacedKind::Foreign(id) => self.borrowed.extend(layout.slots.name_of(id, None)),
            }
        }
    }
}

/// `None` for a game that the `sonic` model does not follow.
pub(crate) fn sonic_layout(profile: &Profile) -> Option<(ModelProfile, Layout)> {
    let model = ModelProfile::load(profile)
        .ok()?
        .filter(|it| it.model() == "sonic")?;
    let layout = model.layout::<World>(profile).ok()?;
    Some((model, layout))
}

/// Empty for a game without a model. A level whose list cannot be read without running the game is left out.
pub fn census(game: &Game) -> Vec<ZoneCensus> {
    if let Some(modules) = game.profile().and_then(|it| it.modules.as_ref()) {
        return modules
            .known
            .iter()
            .filter_map(|it| of_module(game, it))
            .collect();
    }
    let zones = || {
        let (profile, rom) = (game.profile()?, game.rom()?);
        let (model, layout) = sonic_layout(profile)?;
        let mut zones = Vec::<ZoneCensus>::new();
        let mut context = Context {
            rom: rom.bytes().into(),
            placements: 0,
            rings: 0,
        };
        let acts = profile.levels.iter().filter(|level| level.model.is_none());
        for level in acts.filter(|level| level.number.is_some()) {
            let mut ram = [0; IMAGE_SIZE];
            level
                .stores
                .iter()
                .for_each(|store| _ = store.value.write(&mut ram, store.number));
            let Ok(world) = World::for_level((profile, &model, &layout), &ram, &mut context) else {
                continue;
            };
            let name = level
                .name
                .trim_end_matches(|it: char| it.is_ascii_digit() || it == ' ');
            if zones.last().is_none_or(|last| last.zone != name) {
                zones.push(ZoneCensus {
                    zone: name.into(),
                    ..ZoneCensus::default()
                });
            }
            zones.last_mut()?.count(&world.level().placements, &layout);
        }
        zones.retain(|zone| !zone.modelled.is_empty() || !zone.borrowed.is_empty());
        Some(zones)
    };
    zones().unwrap_or_default()
}

/// An act in one time zone, or the special stages. `None` for a module that only plays a demo.
fn of_module(game: &Game, module: &Module) -> Option<ZoneCensus> {
    let profile = game.profile()?.in_module(module).ok()?;
    let mut levels = profile.levels.iter();
    let level = levels.find(|it| it.module.as_ref() == Some(&module.id))?;
    let model = ModelProfile::in_folder(&profile, module.model.as_deref()).ok()??;
    let mut zone = ZoneCensus {
        zone: module.name.clone(),
        ..ZoneCensus::default()
    };
    if module.model.is_some() {
        // They have no list of placements: the code makes every object.
        let layout = model
            .layout::<lockstep_cd_special_stage::Stage>(&profile)
            .ok()?;
        let ids = layout.slots.kinds.iter().filter_map(|kind| kind.id);
        zone.modelled
            .extend(ids.filter_map(|id| layout.slots.name_of(id, None)));
        return Some(zone);
    }
    let layout = model.layout::<World>(&profile).ok()?;
    let mut context = Context::new(crate::lockstep::image_of(game, module).ok()?);
    let world =
        World::for_level((&profile, &model, &layout), &[0; IMAGE_SIZE], &mut context).ok()?;
    let time_zone = profile.value("time_zone")?;
    let time_zone = level.stores.iter().find(|it| it.value == time_zone)?.number as usize;
    let placements = world.level().placements.iter();
    zone.count(
        placements.filter(|it| it.time_zones.get(time_zone) == Some(&true)),
        &layout,
    );
    Some(zone)
}
