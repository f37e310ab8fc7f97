//! A checkpoint. Its subtype is its number, and passing one lights all lower ones too.

use crate::clock::Time;
use crate::player::Player;
use crate::prelude::*;
use crate::terrain::Path;

const LOOK: Look = Look::new("lamppost").layer(5).half_width(8);
/// The region that lights it: its top left corner and its size.
const TRIGGER: Vec2<Pixels> = Vec2::new(px(-8), px(-64));
const TRIGGER_SIZE: Vec2<Pixels> = Vec2::new(px(16), px(104));
/// The lamp circles twice round a point this far above the post's centre.
const ORBIT_HEIGHT: Pixels = px(24);
const ORBIT_RADIUS: Speed = Speed::px(12);
const ORBIT_STEP: Angle = Angle::from_raw(0x10);
const ORBIT_TICKS: u16 = 32;
const POLE_FRAME: u8 = 1;
const LAMP_FRAME: u8 = 2;
const LIT_FRAME: u8 = 3;
/// In the level's memory.
const LIT: u8 = 0;
/// Added to the number of one that also stops the camera from scrolling back after a restart.
const ONE_WAY: u8 = 0x80;

/// What a restart goes back to.
#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Checkpoint {
    number: u8,
    saved_number: u8,
    position: Vec2<Pixels>,
    pub rings: u16,
    pub ring_lives: [bool; 2],
    #[fields(flatten)]
    pub time: Time,
    event_stage: u8,
    camera: Vec2<Pixels>,
    camera_bottom: Pixels,
    /// The leader's, in games where they vary.
    player_art: Art,
    player_in_front: bool,
    player_path: Path,
}

impl Checkpoint {
    pub fn is_set(&self) -> bool {
        self.number != 0
    }

    pub fn forget(&mut self) {
        self.number = 0;
    }

    pub fn note_player(&mut self, player: &Player, position: Vec2<Pixels>) {
        (self.position, self.player_path) = (position, player.path);
        (self.player_art, self.player_in_front) = (player.body.art, player.body.in_front);
    }

    /// Whether this post, or a later one, is the checkpoint already.
    pub fn is_past(&self, post: &Body) -> bool {
        self.number & !ONE_WAY >= post.subtype & !ONE_WAY
    }

    /// Whether a post that has just been placed was passed before. If so, the level remembers that.
    pub fn was_lit(post: &Body, world: &mut World) -> bool {
        let (is_past, stays_placed) = (
            world.checkpoint.is_past(post),
            world.rules.later.later_fixtures,
        );
        let memory = world.memory_of(post);
        memory.placed &= stays_placed;
        if is_past {
            memory.set(LIT);
        }
        memory.has(LIT)
    }

    pub fn reach(post: &Body, world: &mut World) {
        world.checkpoint = Self::at(post, world);
        world.memory_of(post).set(LIT);
    }

    pub fn is_reached(post: &Body, world: &World) -> bool {
        world.player_is_in(post.position(), TRIGGER, TRIGGER_SIZE)
    }

    pub fn at(post: &Body, world: &World) -> Self {
        Self {
            number: post.subtype,
            saved_number: post.subtype,
            position: post.position(),
            rings: world.tally.rings,
            ring_lives: world.tally.ring_lives,
            time: world.clock.time,
            event_stage: world.events.stage,
            camera: world.camera.position(),
            camera_bottom: world.camera.bottom,
            player_art: world.player.body.art,
            player_in_front: world.player.body.in_front,
            player_path: world.player.path,
        }
    }

    pub fn number(&self) -> u8 {
        self.number
    }
}

#[derive(Clone, Copy, Fields)]
pub enum Stage {
    Starting,
    Unlit,
    Lit,
    Orbiting,
}

/// The lamp of a post that has just been passed.
#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct OrbitingLamp {
    pub pivot: Vec2<Pixels>,
    pub orbit_timer: u16,
}

impl OrbitingLamp {
    pub fn above(post: &Body, height: Pixels) -> Self {
        Self {
            pivot: Vec2::new(post.x, post.y - height),
            orbit_timer: ORBIT_TICKS,
        }
    }

    pub fn dress(lamp: &mut Body, stage: impl Named, post: Look) {
        lamp.enter(stage);
        lamp.dress(post.layer(4));
        lamp.frame = LAMP_FRAME;
    }

    pub fn orbit(&self, body: &mut Body) {
        let offset = (body.angle - Angle::QUARTER).resolve(ORBIT_RADIUS);
        body.move_to(self.pivot + Vec2::new(offset.x.whole(), offset.y.whole()));
        body.angle -= ORBIT_STEP;
    }
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Lamppost {
    #[fields(flatten)]
    lamp: OrbitingLamp,
}

fn light(body: &mut Body, world: &mut World, frame: u8) {
    body.enter(Stage::Lit);
    body.frame = frame;
    world.memory_of(body).set(LIT);
}

fn wait_for_player(body: &mut Body, world: &mut World) {
    if world.control.intangible {
    } else if world.checkpoint.is_past(body) {
        light(body, world, LIT_FRAME);
    } else if Checkpoint::is_reached(body, world) {
        if let Some(lamp) = world.objects.spawn(Lamppost {
            lamp: OrbitingLamp::above(body, ORBIT_HEIGHT),
        }) {
            OrbitingLamp::dress(lamp, Stage::Orbiting, LOOK);
        }
        light(body, world, POLE_FRAME);
        Checkpoint::reach(body, world);
    }
}

impl Behaviour for Lamppost {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        match stage {
            Stage::Starting => {
                body.next_stage();
                body.dress(LOOK);
                if Checkpoint::was_lit(body, world) {
                    light(body, world, LIT_FRAME);
                } else {
                    wait_for_player(body, world);
                }
            }
            Stage::Unlit => wait_for_player(body, world),
            Stage::Lit => {}
            Stage::Orbiting => {
                if self.lamp.orbit_timer.runs_out() {
                    body.enter(Stage::Lit);
                }
                self.lamp.orbit(body);
            }
        }
        world.draw_or_put_away(body);
    }
}
