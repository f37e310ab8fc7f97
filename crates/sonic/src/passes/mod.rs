//! The loops of a level, and the order of the steps in each.

mod sonic1;
mod sonic2;
mod sonic3;
mod sonic_cd;
mod special_stage;

use core::ops::Range;

use lockstep_mechanics::inspect::{Host, Step};

use crate::cycles::Oscillators;
use crate::events::ZoneScript;
use crate::objects::Kind;
use crate::objects::screens::ZoneCard;
use crate::pad::Pad;
use crate::player::PlayerStage;
use crate::prelude::*;
use crate::rules::Loops;
use crate::session::{Demo, Mode};

const FADE_TICKS: u16 = 60;

/// All that the model is told once it has been seeded.
#[derive(Clone, Copy, Debug, Default, Fields)]
#[non_exhaustive]
pub struct Inputs {
    pub pad: Buttons,
    pub second_pad: Buttons,
    /// What a demo's script holds.
    pub scripted_pad: Buttons,
    /// What it has just pressed, where a script says that too.
    pub scripted_presses: Buttons,
    /// Vertical blanks since power-on, lag frames included.
    pub vblanks: u32,
    pub art_loading: bool,
    /// Where the art that is loading goes. A lured camera takes it for a speed.
    pub art_destination: Speed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Fields)]
#[non_exhaustive]
pub enum Pass {
    /// The title card slides in over a black screen.
    TitleCard,
    /// Once: the first objects set themselves up, and the level fades in.
    Start,
    /// A tick of play.
    Level,
    /// A frame of pause. The one that ends it goes on with the tick.
    Paused,
    /// A demo fades out.
    FadeOut,
    /// The title card is wiped away, with the objects already running.
    Reveal,
    /// Once: which of Sonic 1's special stages to load.
    SpecialChoice,
    /// Once: it is set turning, and fades in.
    SpecialStart,
    /// A tick of it.
    SpecialStage,
    /// It fades out.
    SpecialFade,
    SpecialResults,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Fields)]
#[non_exhaustive]
pub enum Work {
    ReadPad,
    Clock,
    DemoTimer,
    FrameTimers,
    PaintTitleCard,

    Pause,
    Unpause,
    CountTick,
    DemoInput,
    Water,
    Objects,
    Object,
    FrozenObjects,
    AfterObjects,
    Camera,
    LevelEvents,
    CameraLimit,
    View,
    AfterCamera,
    WaterSurface,
    Rings,
    SuperGlow,
    Sprites,
    Placement,
    Oscillators,
    Cycles,
    SignpostLock,
    ChooseSpecialStage,
    BeginSpecialStage,
    Blocks,
    BeginSpecialResults,
    ResetCounters,
    BeginReveal,
    BeginPlay,
    NextLoop,
    Unpacking,
    Palette,
    EarlyEvents,
    Scenery,
}

impl World {
    pub(crate) fn run_interrupt(&mut self, work: Work) {
        match work {
            Work::ReadPad if self.rules.loops == Loops::SonicCd => {
                self.pad.read(self.inputs.pad);
                sonic_cd::play_demo_input(self);
            }
            Work::Clock if self.rules.loops == Loops::SonicCd => self.run_cd_clock(),
            Work::FrameTimers => self.run_frame_timers(),
            Work::ReadPad => {
                self.pad.read(self.inputs.pad);
                self.partner.pad.read(self.inputs.second_pad);
            }
            Work::PaintTitleCard => ZoneCard::paint(self),
            Work::Clock => self.run_clock(),
            Work::DemoTimer => _ = self.session.demo_timer.is_waiting(),
            _ => self.not_modelled("an interrupt that does a step of the main loop"),
        }
    }

    pub(crate) fn run_pass(&mut self, pass: Pass, host: &mut impl Host<Self>) -> Option<Pass> {
        self.solid_parts.clear();
        if self.session.debug_cheat {
            self.not_modelled("debug mode");
        }
        match pass {
            _ if self.rules.loops == Loops::SonicCd => sonic_cd::run(self, host),
            Pass::Level | Pass::SpecialStage | Pass::SpecialResults
                if self.step(host, Work::Pause, Self::pauses) =>
            {
                Some(Pass::Paused)
            }
            Pass::Paused if !self.step(host, Work::Unpause, Self::unpauses) => Some(Pass::Paused),
            _ => match self.rules.loops {
                Loops::Sonic1 | Loops::SonicCd => sonic1::run(self, pass, host),
                Loops::Sonic2 => sonic2::run(self, pass, host),
                Loops::Sonic3 => sonic3::run(self, pass, host),
            },
        }
    }

    fn run_title_card(
        &mut self,
        host: &mut impl Host<Self>,
        has_arrived: fn(&Self) -> bool,
    ) -> Option<Pass> {
        self.run_objects(host);
        self.step(host, Work::Sprites, Self::build_sprites);
        self.step(host, Work::NextLoop, |world| {
            let ready = has_arrived(world) && !world.inputs.art_loading;
            (!ready).then_some(Pass::TitleCard)
        })
    }

    fn run_fade_out(&mut self, host: &mut impl Host<Self>) -> Option<Pass> {
        self.step(host, Work::DemoInput, Self::play_demo_input);
        self.run_objects(host);
        self.step(host, Work::Sprites, Self::build_sprites);
        self.step(host, Work::Placement, Self::place_objects);
        self.step(host, Work::NextLoop, |world| {
            (world.session.demo_timer != 0).then_some(Pass::FadeOut)
        })
    }

    /// A tick, as far as the last object's turn.
    fn begin_tick(&mut self, host: &mut impl Host<Self>) {
        self.step(host, Work::CountTick, |world| {
            world.session.ticks = world.session.ticks.wrapping_add(1)
        });
        self.step(host, Work::DemoInput, Self::play_demo_input);
        if !self.rules.bare_levels {
            self.step_if_modelled(host, Work::Water, Self::water_events);
        }
        self.run_objects(host);
    }

    fn leaves_mid_tick(&self) -> bool {
        (self.session.restart || self.session.side_trip) && self.rules.restarts_mid_tick
    }

    fn run_camera(&mut self, host: &mut impl Host<Self>) {
        if !self.step(host, Work::Camera, Self::follow_player) || self.rules.bare_levels {
            return;
        }
        self.step_if_modelled(host, Work::LevelEvents, Self::level_events);
        self.step(host, Work::CameraLimit, Self::ease_camera_limit);
        if self.rules.camera.draws_from_copy {
            self.step(host, Work::View, Self::settle_view);
        }
    }

    fn run_cycles(&mut self, host: &mut impl Host<Self>) {
        if !self.rules.bare_levels {
            self.step(host, Work::Oscillators, |world| {
                if !world.player.is_dying() {
                    world.oscillators.swing(world.rules.swings);
                }
            });
        }
        self.step(host, Work::Cycles, |world| world.cycles.turn());
    }

    /// While the player dies, the level's objects stand still.
    fn run_objects(&mut self, host: &mut impl Host<Self>) {
        let (table, dynamic) = (self.rules.table, self.rules.table.dynamic());
        let (in_full, frozen) = self.step(host, Work::Objects, |world| {
            let in_full = world.runs_whole_table();
            (
                in_full,
                in_full
                    && world.player.is_dying()
                    && !world.player.body.is_in(PlayerStage::Drowning),
            )
        });
        self.run_slots(host, 0..dynamic.start);
        if frozen {
            self.step(host, Work::FrozenObjects, Self::draw_frozen_objects);
        } else {
            self.run_slots(host, dynamic.clone());
        }
        if in_full {
            self.run_slots(host, dynamic.end..table.slots);
        }
        if self
            .objects
            .pass_end
            .take()
            .is_some_and(|end| end > table.slots)
        {
            self.not_modelled("a pass that runs off the end of the object table");
        }
    }

    /// Outside play, Sonic 2 leaves out its last slots, and freezes nothing.
    fn runs_whole_table(&self) -> bool {
        let in_play =
            matches!(self.session.mode, Mode::Level | Mode::Demo) && !self.session.loading;
        in_play || self.rules.loops != Loops::Sonic2
    }

    fn run_slots(&mut self, host: &mut impl Host<Self>, slots: Range<usize>) {
        for slot in slots.map(SlotId::new) {
            if self.objects.is_free(slot)
                || self.objects.pass_end.is_some_and(|end| slot.index() >= end)
            {
                continue;
            }
            host.begin(
                self,
                Step {
                    work: Work::Object,
                    slot: Some(slot.index()),
                },
            );
            match self.objects.slot(slot).kind {
                Kind::Foreign(_) => {
                    host.borrow(self);
                    continue;
                }
                Kind::Player => self.run_player(slot),
                _ => self.take_turn(slot),
            }
            host.done(self);
            if let Some(rest) = self.after_camera.take() {
                self.run_camera(host);
                self.step(host, Work::AfterCamera, rest);
            }
        }
    }

    fn step<T>(
        &mut self,
        host: &mut impl Host<Self>,
        work: Work,
        act: impl FnOnce(&mut Self) -> T,
    ) -> T {
        host.begin(self, Step { work, slot: None });
        let outcome = act(self);
        host.done(self);
        outcome
    }

    /// A step that each zone has its own code for. Where that has no model, the step is borrowed.
    fn step_if_modelled(
        &mut self,
        host: &mut impl Host<Self>,
        work: Work,
        of_zone: fn(&Self) -> Option<ZoneScript>,
    ) {
        if let Some(act) = of_zone(self) {
            self.step(host, work, act);
        } else {
            self.leave_to_host(host, work);
        }
    }

    fn leave_to_host(&mut self, host: &mut impl Host<Self>, work: Work) {
        host.begin(self, Step { work, slot: None });
        host.borrow(self);
    }

    /// Only Sonic 2 and Sonic 3 alone listen to the second pad.
    fn start_is_pressed(&self) -> bool {
        let hears_both = matches!(self.rules.loops, Loops::Sonic2 | Loops::Sonic3)
            && !self.rules.later.first_pad_pauses;
        self.pad.pressed.any(Buttons::START) || hears_both && self.anyone_pressed(Buttons::START)
    }

    fn pauses(&mut self) -> bool {
        let asked = self.session.paused || self.start_is_pressed();
        self.session.paused = asked && self.tally.lives != 0;
        self.session.paused
    }

    fn unpauses(&mut self) -> bool {
        let cheat = self.session.slow_motion_cheat;
        if cheat && self.pad.pressed.any(Buttons::A) {
            self.session.mode = Mode::Title;
        } else if cheat && (self.pad.holds(Buttons::B) || self.pad.pressed.any(Buttons::C)) {
            return true; // For one tick.
        } else if !self.start_is_pressed() {
            return false;
        }
        self.session.paused = false;
        true
    }

    fn play_demo_input(&mut self) {
        if self.session.demo == Demo::None {
            return;
        }
        let is_stopped = match self.rules.loops {
            Loops::Sonic1 | Loops::SonicCd => self.pad.holds(Buttons::START),
            Loops::Sonic2 | Loops::Sonic3 => self.anyone_pressed(Buttons::START),
        };
        if self.session.demo == Demo::Attract && is_stopped {
            self.session.mode = Mode::Title;
        }
        if self.rules.demo_presses_repeat {
            self.pad.held = Buttons::NONE;
        }
        self.pad.read(self.inputs.scripted_pad);
        self.partner.pad = Pad::default();
    }

    fn reset_counters(&mut self) {
        if !self.checkpoint.is_set() {
            self.tally.lose_rings();
            self.clock.time = Default::default();
        }
        (self.clock.running, self.clock.ran_out) = (true, false);
        self.oscillators = Oscillators::new(self.rules.swings);
        self.session.restart = false;
    }

    fn after_tick(&mut self) -> Option<Pass> {
        let session = &mut self.session;
        match session.mode {
            Mode::Level if session.restart && !self.rules.restarts_mid_tick => None,
            Mode::Demo if session.restart || session.demo_timer == 0 => {
                session.mode = if session.demo == Demo::Credits {
                    Mode::Credits
                } else {
                    Mode::Logo
                };
                session.demo_timer = FADE_TICKS;
                Some(Pass::FadeOut)
            }
            Mode::Level | Mode::Demo => Some(Pass::Level),
            _ => None,
        }
    }
}
