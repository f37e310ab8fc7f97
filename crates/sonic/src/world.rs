//! Everything that a level in play consists of.

use alloc::sync::Arc;

use lockstep_mechanics::inspect::Symbol;

use crate::camera::Camera;
use crate::cd::CdState;
use crate::clock::Clock;
use crate::cycles::{Cycles, Oscillators};
use crate::drawing::DrawQueue;
use crate::events::{Events, ZoneScript};
use crate::later::LaterState;
use crate::maze::Maze;
use crate::objects::common::Checkpoint;
use crate::pad::Pad;
use crate::placement::Placer;
use crate::player::{
    Airlift, Control, Escort, Follower, GlideState, Partner, Physics, Player, PowerUps, SuperForm,
    TailsState, Trail,
};
use crate::prelude::*;
use crate::random::Random;
use crate::rings::RingManager;
use crate::score::{Bonus, Tally};
use crate::session::Session;
use crate::table::Objects;
use crate::terrain::Terrain;
use crate::touch_list::TouchList;
use crate::water::Water;
use crate::{Inputs, Level, Rules};

#[derive(Clone, Debug, Fields)]
pub struct World {
    #[fields(skip)]
    pub(crate) rules: Rules,
    #[fields(skip)]
    pub(crate) level: Arc<Level>,
    #[fields(skip)]
    pub(crate) inputs: Inputs,
    #[fields(skip)]
    pub(crate) gap: Option<&'static str>,
    #[fields(skip)]
    pub(crate) objects: Objects,
    /// Only for drawing.
    #[fields(skip)]
    pub(crate) solid_parts: alloc::vec::Vec<crate::outline::SolidPart>,
    /// The one in question: the leader, except within [`each_player`](Self::each_player).
    /// `pad`, `control` and `power_ups` are his too.
    #[fields(skip)]
    pub(crate) player: Player,
    /// What an object has left to do after it has run the camera in the middle of its turn.
    #[fields(skip)]
    pub(crate) after_camera: Option<ZoneScript>,

    pub(crate) session: Session,
    pub(crate) pad: Pad,
    pub(crate) control: Control,
    pub(crate) physics: Physics,
    pub(crate) power_ups: PowerUps,
    pub(crate) trail: Trail,
    pub(crate) partner: Partner,
    pub(crate) tails: TailsState,
    pub(crate) follower: Follower,
    pub(crate) super_form: SuperForm,
    pub(crate) ring_manager: RingManager,
    pub(crate) camera: Camera,
    pub(crate) terrain: Terrain,
    pub(crate) placer: Placer,
    pub(crate) draw_queue: DrawQueue,
    #[fields(flatten)]
    pub(crate) tally: Tally,
    pub(crate) bonus: Bonus,
    pub(crate) clock: Clock,
    pub(crate) checkpoint: Checkpoint,
    pub(crate) random: Random,
    pub(crate) oscillators: Oscillators,
    pub(crate) cycles: Cycles,
    pub(crate) events: Events,
    pub(crate) water: Water,
    pub(crate) maze: Maze,
    pub(crate) cd: CdState,
    pub(crate) touch_list: TouchList,
    pub(crate) airlift: Airlift,
    pub(crate) escort: Escort,
    pub(crate) glide: GlideState,
    pub(crate) later: LaterState,
}

impl World {
    /// A level with nothing in it yet.
    pub fn new(rules: Rules, level: Arc<Level>) -> Self {
        Self {
            rules,
            terrain: Terrain::new(&level, &rules),
            level,
            inputs: Inputs::default(),
            gap: None,
            solid_parts: Default::default(),
            objects: Objects::new(rules.table),
            player: Player::default(),
            session: Session::default(),
            pad: Pad::default(),
            control: Control::default(),
            physics: Physics::default(),
            power_ups: PowerUps::default(),
            trail: Trail::default(),
            after_camera: None,
            partner: Partner::default(),
            tails: TailsState::default(),
            follower: Follower::default(),
            super_form: SuperForm::default(),
            ring_manager: RingManager::default(),
            camera: Camera::new(),
            placer: Placer::default(),
            draw_queue: DrawQueue::default(),
            tally: Tally::default(),
            bonus: Bonus::default(),
            clock: Clock::default(),
            checkpoint: Checkpoint::default(),
            random: Random {
                seed: 0,
                seeds_by_low_half: rules.objects.seeds_by_low_half,
            },
            oscillators: Oscillators::default(),
            cycles: Cycles::default(),
            events: Events::default(),
            water: Water::default(),
            maze: Maze::default(),
            cd: CdState::default(),
            touch_list: TouchList::default(),
            airlift: Airlift::default(),
            escort: Escort::default(),
            glide: GlideState::default(),
            later: LaterState::default(),
        }
    }

    /// For whoever runs the zone's events: some rewrite the level, and some go on to the next act.
    pub fn level_mut(&mut self) -> &mut Level {
        Arc::make_mut(&mut self.level)
    }

    /// Admits that the game does something here that the model does not know, such as running off
    /// the end of a table. From then on nothing counts as a match.
    pub(crate) fn not_modelled(&mut self, what: &'static str) {
        self.gap.get_or_insert(what);
    }

    /// One of the level's named bytes.
    pub(crate) fn content_byte(&mut self, name: Symbol, place: usize) -> u8 {
        let byte = self
            .level
            .bytes
            .get(&name)
            .and_then(|bytes| bytes.get(place))
            .copied();
        byte.unwrap_or_else(|| {
            self.not_modelled("a table that the profile does not name");
            0
        })
    }

    /// The entry of `table` that level data or a subtype picks. Past its end, the game reads
    /// whatever follows.
    pub(crate) fn pick<T: Copy>(&mut self, table: &[T], index: impl Into<usize>) -> T {
        table.get(index.into()).copied().unwrap_or_else(|| {
            self.not_modelled("a subtype or state past the end of its table");
            table[0]
        })
    }
}
