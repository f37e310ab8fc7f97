//! Eggman hovers over either pool, pumps it up into a vat, and follows the leader to tip that over him.
//! The parts tell each other what to do through the ship.

mod drip;
mod fitting;
mod gunk;
mod pipe;
mod vat;
mod wreckage;

pub use drip::BossDrip;
pub use fitting::BossFitting;
pub use gunk::BossGunk;
pub use pipe::BossPipe;
pub use vat::BossVat;
pub use wreckage::BossWreckage;

use crate::objects::IsKind;
use crate::objects::common::{Blast, Ship};
use crate::prelude::*;

const ENTRY: Vec2<Pixels> = Vec2::new(px(0x2B80), px(0x4B0));
const CRUISING_Y: Pixels = px(0x4C0);
const DESCENT_SPEED: Speed = Speed::px(1);
const LEFT_POOL: Pixels = px(0x2A50);
const RIGHT_POOL: Pixels = px(0x2B30);
const CROSSING_SPEED: Speed = Speed::px(3);
const NEAR_ENOUGH: Pixels = px(3);
/// He keeps this far to the leader's right, between two limits.
const STALKING_GAP: Pixels = px(76);
const STALKING_LIMITS: (Pixels, Pixels) = (px(0x2A28), px(0x2B70));
const FLASH_TICKS: u8 = 32;
const EXPLODING_TICKS: i16 = 179;
const FLIGHT_SPEED: Speed = Speed::px(4);
const CAPSULE_CAMERA_X: Pixels = px(0x2C30);
/// With this in his subtype, he has no flame and no pump.
const BARE: u8 = 0x80;

const POD: Look = Look::new("pod").layer(3).half_width(32);
const POD_ANIMATIONS: Animations = Animations::named("pod");
const MACHINERY: Look = Look::new("chemical_plant_boss").layer(4).half_width(32);
const LIQUID: Look = MACHINERY.art("mega_mack");
const ANIMATIONS: Animations = Animations::named("chemical_plant_boss");

/// All parts share one list of stages.
#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Starting,
    Ship,
    LoweringPipe,
    Pumping,
    RaisingPipe,
    Drip,
    Gunk,
    PipeSegment,
    Vat,
    Pump,
    Wreckage,
    Eggman,
    Flame,
}

#[derive(Clone, Copy, PartialEq, Fields)]
enum Phase {
    Descending,
    CrossingToPool,
    Pumping,
    Stalking,
    Exploding,
    Recovering,
    Fleeing,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
struct Signals {
    pumping: bool,
    drop_arrived: bool,
    arm_moving: bool,
    arm_returning: bool,
    hatch_opening: bool,
    gunk_released: bool,
    has_hatch: bool,
    fleeing: bool,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct ChemicalPlantBoss {
    #[fields(flatten)]
    ship: Ship,
    eggman: Option<SlotId>,
    bound_for_left_pool: bool,
    signals: Signals,
}

/// What the part in `slot` hangs from. Nothing, if the slot is empty.
fn holder_of(slot: Option<SlotId>, world: &mut World) -> Option<SlotId> {
    let (slot, objects) = (slot?, &world.objects);
    let holder = (objects.get::<ChemicalPlantBoss>(slot).map(|it| it.eggman))
        .or(objects.get::<BossPipe>(slot).map(|it| it.holder))
        .or(objects.get::<BossVat>(slot).map(|it| it.holder))
        .or(objects.get::<BossWreckage>(slot).map(|it| it.holder));
    if holder.is_none() && !objects.is_free(slot) {
        world.not_modelled("a boss's part whose holder has given its slot to another object");
    }
    holder.flatten()
}

fn body_of(slot: Option<SlotId>, world: &World) -> Body {
    slot.map(|slot| *world.body(slot)).unwrap_or_default()
}

/// Reads or changes the signals of the ship, as long as it is there.
fn signal<T: Default>(
    ship: Option<SlotId>,
    world: &mut World,
    act: impl FnOnce(&mut Signals) -> T,
) -> T {
    let boss = ship.and_then(|slot| world.objects.get_mut::<ChemicalPlantBoss>(slot));
    boss.map(|boss| act(&mut boss.signals)).unwrap_or_default()
}

/// Makes a part where `on` is.
fn add_part<'a>(
    world: &'a mut World,
    on: &Body,
    part: impl IsKind,
    stage: Stage,
    look: Look,
) -> Option<&'a mut Body> {
    let body = world.objects.spawn_after(on, part)?;
    body.enter(stage);
    body.dress(look);
    body.take_place_of(on);
    Some(body)
}

fn show(body: &mut Body, world: &mut World) {
    world.animate(body, ANIMATIONS);
    world.draw(body);
}

impl ChemicalPlantBoss {
    fn assemble(&mut self, body: &mut Body, world: &mut World) {
        body.next_stage();
        body.dress_as_placed(POD);
        body.move_to(ENTRY);
        self.ship.launch(body);
        self.eggman = BossFitting::add_eggman(body, world);
        if body.subtype & BARE == 0 {
            BossFitting::add_flame_and_pump(body, world);
        }
        BossVat::add(body, world);
        BossPipe::add(body, Some(body.slot), world);
    }

    fn cross_to_pool(&mut self, body: &mut Body) {
        let pool = if self.bound_for_left_pool {
            LEFT_POOL
        } else {
            RIGHT_POOL
        };
        let gap = pool - self.ship.position().x;
        if gap.abs() > NEAR_ENOUGH {
            body.speed.x = CROSSING_SPEED.negated_if(gap.is_negative());
            self.ship.fly(body);
        } else if self.ship.position().y == CRUISING_Y {
            body.speed = Vec2::default();
            body.enter_phase(Phase::Pumping);
            self.bound_for_left_pool ^= true;
            self.signals.pumping = true;
        }
    }

    fn stalk(&mut self, world: &World) {
        let (x, goal) = (
            &mut self.ship.course.x.pixel,
            world.leader().body.x + STALKING_GAP,
        );
        if goal > *x {
            *x = (*x + 1).min(STALKING_LIMITS.1);
        } else if goal < *x {
            *x = (*x - 1).max(STALKING_LIMITS.0);
        }
    }

    /// Tells whether the ship is still there.
    fn act(&mut self, phase: Phase, body: &mut Body, world: &mut World) -> bool {
        match phase {
            Phase::Descending => {
                body.speed.y = DESCENT_SPEED;
                self.ship.fly(body);
                if self.ship.position().y == CRUISING_Y {
                    body.speed.y = Speed::ZERO;
                    body.enter_phase(Phase::CrossingToPool);
                }
            }
            Phase::CrossingToPool => self.cross_to_pool(body),
            Phase::Pumping if self.signals.pumping => {}
            Phase::Pumping => body.enter_phase(Phase::Stalking),
            Phase::Stalking => self.stalk(world),
            Phase::Exploding if self.ship.timer.runs_out() => {
                self.ship.begin_recovery(body);
                body.enter_phase(Phase::Recovering);
            }
            Phase::Exploding => Blast::scatter(world, body.position()),
            Phase::Recovering => {
                if self.ship.has_recovered(body) {
                    body.enter_phase(Phase::Fleeing);
                }
            }
            Phase::Fleeing => {
                self.signals.fleeing = true;
                return !self
                    .ship
                    .has_fled(body, world, FLIGHT_SPEED, CAPSULE_CAMERA_X);
            }
        }
        true
    }
}

impl Behaviour for ChemicalPlantBoss {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        if stage == Stage::Starting {
            return self.assemble(body, world);
        }
        let (phase, is_fighting) = (
            world.phase_of(body),
            body.phase < Phase::Exploding.ordinal(),
        );
        if is_fighting {
            body.status.flip_x = world.leader().body.x > body.x;
        }
        if !self.act(phase, body, world) {
            return self
                .eggman
                .into_iter()
                .for_each(|eggman| world.objects.delete(eggman));
        }
        if phase != Phase::Exploding {
            self.ship.hover(body);
        }
        if is_fighting && self.ship.takes_last_hit(body, world, FLASH_TICKS) {
            body.enter_phase(Phase::Exploding);
            self.ship.timer = EXPLODING_TICKS;
            BossFitting::show_defeat(self.eggman, world);
        }
        world.animate(body, POD_ANIMATIONS);
        body.show_flips();
        world.draw(body);
    }
}
