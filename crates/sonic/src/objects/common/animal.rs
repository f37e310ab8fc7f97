//! An animal freed from a badnik or a capsule. It hops or flies away until it is off screen.

use super::{Award, Points};
use crate::events::BossFight;
use crate::prelude::*;

const RELEASE: Speed = Speed::px(-4);
const BIRD_GRAVITY: Speed = Speed::from_raw(0x18); // 0.09375 px/tick²
const HEIGHT_RADIUS: u8 = 12;
const LAYER: u8 = 6;
const LAYER_OUT_OF_CAPSULE: u8 = 3;
const LATER_LAYER_OUT_OF_CAPSULE: u8 = 1;
/// Out of a capsule they go left or right, by turns of this many frames.
const SIDE_FRAMES: u32 = 16;
/// Each zone loads the art of its two species.
const ART: [Art; 2] = [Art::named("first_animal"), Art::named("second_animal")];
const FALLING_FRAME: u8 = 0;
const RISING_FRAME: u8 = 1;
const CURLED_FRAME: u8 = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Fields)]
pub enum Species {
    #[default]
    Rabbit,
    Chicken,
    Penguin,
    Seal,
    Pig,
    Flicky,
    Squirrel,
    Eagle,
    Mouse,
    Monkey,
    Turtle,
    Bear,
}

impl Species {
    fn in_level(world: &World) -> [Self; 2] {
        match world.session.zone {
            Zone::LaunchBase if !world.rules.later.revised_fixtures => {
                [Self::Squirrel, Self::Chicken]
            }
            zone => Self::of(zone),
        }
    }

    fn of(zone: Zone) -> [Self; 2] {
        match zone {
            Zone::Labyrinth | Zone::OilOcean => [Self::Penguin, Self::Seal],
            Zone::Marble => [Self::Squirrel, Self::Seal],
            Zone::StarLight => [Self::Pig, Self::Flicky],
            Zone::SpringYard | Zone::DeathEgg => [Self::Pig, Self::Chicken],
            Zone::ScrapBrain => [Self::Rabbit, Self::Chicken],
            Zone::EmeraldHill => [Self::Squirrel, Self::Flicky],
            Zone::ChemicalPlant => [Self::Rabbit, Self::Eagle],
            Zone::AquaticRuin => [Self::Penguin, Self::Flicky],
            Zone::CasinoNight => [Self::Bear, Self::Flicky],
            Zone::HillTop | Zone::Metropolis | Zone::MetropolisThree | Zone::WingFortress => {
                [Self::Monkey, Self::Eagle]
            }
            Zone::MysticCave => [Self::Mouse, Self::Chicken],
            Zone::SkyChase => [Self::Turtle, Self::Chicken],
            Zone::HiddenPalace => [Self::Mouse, Self::Seal],
            Zone::Hydrocity => [Self::Rabbit, Self::Seal],
            Zone::FlyingBattery | Zone::Doomsday => [Self::Squirrel, Self::Flicky],
            Zone::IceCap => [Self::Penguin, Self::Seal],
            Zone::MushroomHill | Zone::SecondDeathEgg => [Self::Squirrel, Self::Chicken],
            Zone::Sandopolis => [Self::Rabbit, Self::Chicken],
            Zone::AngelIsland
            | Zone::MarbleGarden
            | Zone::LaunchBase
            | Zone::LavaReef
            | Zone::LavaReefDepths
            | Zone::FinalArena => [Self::Flicky, Self::Chicken],
            _ => [Self::Rabbit, Self::Flicky],
        }
    }

    /// Its leap in 256ths of a pixel per tick, its stage on the move, and its look.
    fn traits(self) -> ((i16, i16), Stage, Look) {
        const UPRIGHT: Look = Look::new("upright_animal");
        const SMALL: Look = Look::new("small_animal");
        const LONG: Look = Look::new("long_animal");
        const SEAL: Look = Look::new("seal");
        const PIG: Look = Look::new("pig");
        match self {
            Self::Rabbit => ((-0x200, -0x400), Stage::RabbitHopping, UPRIGHT),
            Self::Chicken => ((-0x200, -0x300), Stage::ChickenFlying, SMALL),
            Self::Penguin => ((-0x180, -0x300), Stage::PenguinHopping, UPRIGHT),
            Self::Seal => ((-0x140, -0x180), Stage::SealHopping, SEAL),
            Self::Pig => ((-0x1C0, -0x300), Stage::PigHopping, PIG),
            Self::Flicky => ((-0x300, -0x400), Stage::FlickyFlying, SMALL),
            Self::Squirrel => ((-0x280, -0x380), Stage::SquirrelHopping, LONG),
            Self::Eagle => ((-0x280, -0x300), Stage::EagleFlying, SMALL),
            Self::Mouse => ((-0x200, -0x380), Stage::MouseHopping, LONG),
            Self::Monkey => ((-0x2C0, -0x300), Stage::MonkeyHopping, LONG),
            Self::Turtle => ((-0x140, -0x200), Stage::TurtleHopping, LONG),
            Self::Bear => ((-0x200, -0x300), Stage::BearHopping, LONG),
        }
    }
}

#[derive(Clone, Copy, Fields)]
pub enum Stage {
    Starting,
    Released,
    RabbitHopping,
    ChickenFlying,
    PenguinHopping,
    SealHopping,
    PigHopping,
    FlickyFlying,
    SquirrelHopping,
    EagleFlying,
    MouseHopping,
    MonkeyHopping,
    TurtleHopping,
    BearHopping,
    /// This comes after the last species that the game has.
    InCapsule,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Animal {
    species: Species,
    leap: Vec2<Speed>,
    capsule_delay: u16,
    was_caged: bool,
    award: Award,
}

impl Animal {
    pub fn from_badnik(award: Award) -> Self {
        Self {
            award,
            ..Self::default()
        }
    }

    pub fn from_capsule(capsule_delay: u16) -> Self {
        Self {
            capsule_delay,
            was_caged: true,
            ..Self::default()
        }
    }

    fn is_from_capsule(&self, world: &World) -> bool {
        if world.rules.objects.animals_know_capsule {
            self.was_caged
        } else {
            world.events.boss != BossFight::NotWon
        }
    }

    fn set_up(&mut self, body: &mut Body, world: &mut World) {
        if body.subtype != 0 {
            world.not_modelled("the ending's animals");
        }
        let which = usize::from(world.random.next() % 2);
        self.species = Species::in_level(world)[which];
        let ((across, up), ..) = self.species.traits();
        self.leap = Vec2::new(Speed::from_raw(across), Speed::from_raw(up));
        body.dress(animal_look(world, which).layer(LAYER).half_width(8));
        (body.render.mirror_x, body.height_radius) = (true, HEIGHT_RADIUS);
        (body.frame, body.animation.timer, body.speed.y) = (CURLED_FRAME, 7, RELEASE);
        if !self.is_from_capsule(world) {
            body.enter(Stage::Released);
            Points::show(world, body.position(), self.award);
        } else {
            body.stage = capsule_stage(world);
            body.speed.x = Speed::ZERO;
        }
    }

    fn drop_to_ground(&self, body: &mut Body, world: &mut World) {
        if !Self::bounces(body, world, GRAVITY, self.leap.y) {
            return;
        }
        (body.speed.x, body.frame) = (self.leap.x, RISING_FRAME);
        body.enter(self.species.traits().1);
        if self.is_from_capsule(world) && world.inputs.vblanks / SIDE_FRAMES % 2 == 1 {
            body.speed.x = -body.speed.x;
            body.render.mirror_x ^= true;
        }
    }

    fn bounces(body: &mut Body, world: &mut World, gravity: Speed, leap: Speed) -> bool {
        body.fall(gravity);
        let landed = world.comes_down(body);
        if landed {
            body.speed.y = leap;
        }
        landed
    }
}

/// That of the level's first species, or of its second.
pub fn animal_look(world: &World, which: usize) -> Look {
    Look {
        art: ART[which],
        ..Species::in_level(world)[which].traits().2
    }
}

fn capsule_stage(world: &World) -> u8 {
    Stage::RabbitHopping.ordinal() + world.rules.objects.species
}

impl Behaviour for Animal {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        let stage = if body.stage == capsule_stage(world) {
            Stage::InCapsule
        } else {
            stage
        };
        match stage {
            Stage::Starting => {
                self.set_up(body, world);
                return world.draw(body);
            }
            Stage::Released | Stage::InCapsule if !body.render.on_screen => {}
            Stage::Released => self.drop_to_ground(body, world),
            Stage::InCapsule => {
                if self.capsule_delay.reaches_zero() {
                    body.enter(Stage::Released);
                    body.layer = if world.rules.objects.animals_know_capsule {
                        LATER_LAYER_OUT_OF_CAPSULE
                    } else {
                        LAYER_OUT_OF_CAPSULE
                    };
                }
            }
            Stage::ChickenFlying | Stage::FlickyFlying | Stage::EagleFlying => {
                Self::bounces(body, world, BIRD_GRAVITY, self.leap.y);
                body.flick_through(2, 1);
                body.frame %= 2;
            }
            _ => {
                let is_rising = (body.speed.y + GRAVITY).is_negative();
                body.frame = if is_rising {
                    RISING_FRAME
                } else {
                    FALLING_FRAME
                };
                Self::bounces(body, world, GRAVITY, self.leap.y);
            }
        }
        world.draw_while_on_screen(body);
    }
}
