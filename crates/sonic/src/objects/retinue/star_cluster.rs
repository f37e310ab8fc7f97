//! Invincibility, from Sonic 2 on: four pairs of stars that circle along the player's trail.

use crate::group::Part;
use crate::prelude::*;

const LOOK: Look = Look::new("stars").half_width(16);
const LAYER: u8 = 1;
/// Each pair is this many ticks behind the one before.
const SPACING: u8 = 3;
/// Turns count in 64ths. Where each pair starts, and how far the first and the others go in a tick.
const STARTS: [u8; 4] = [4, 0, 22, 44];
const LEAD_SPEED: i8 = 18;
const SPEED: i8 = 2;
const HALF_TURN: u8 = 32;
const LEAD_FRAMES: [u8; 12] = [8, 5, 7, 6, 6, 7, 5, 8, 6, 7, 7, 6];

#[derive(Clone, Copy, Fields)]
pub enum Stage {
    /// A group keeps its stage among its own fields.
    Any,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Fields)]
enum Role {
    #[default]
    Starting,
    Leading,
    Trailing,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Fields)]
enum Twinkle {
    #[default]
    Unset,
    Lead,
    Large,
    Wide,
    Small,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct StarCluster {
    role: Role,
    player: Option<SlotId>,
    place: u8,
    turn: u8,
    twinkle: Twinkle,
    /// The same, as the other star of the pair has it.
    other_twinkle: Twinkle,
    cue: u16,
    pub(super) stars: [Part; 2],
}

/// A circle of 16 pixels. The game's is a pixel off in two places.
fn orbit(turn: u8) -> Vec2<Pixels> {
    let angle = Angle::from_raw(turn / 2 % 32 * 8);
    let is_off = angle == Angle::ZERO || angle == -Angle::QUARTER;
    Vec2::new(
        px((angle.cos() >> 4) - i16::from(is_off)),
        px(angle.sin() >> 4),
    )
}

fn dress(body: &mut Body, is_later: bool) {
    if is_later {
        body.dress_as_later_group(LOOK.layer(LAYER), 2);
    } else {
        body.dress_as_group(LOOK, 2);
    }
}

impl StarCluster {
    pub fn give(world: &mut World) {
        world.power_ups.invincible = true;
        let (slot, player) = (
            world.rules.table.retinues[world.who().index()].stars,
            Some(world.who()),
        );
        world.objects.summon::<Self>(slot);
        if let Some(lead) = world.objects.get_mut::<Self>(slot) {
            lead.player = player;
            if world.rules.later.later_fixtures {
                lead.role = Role::Starting;
            }
        }
    }

    fn set_up(&mut self, body: &mut Body, world: &mut World) {
        for place in 1..STARTS.len() as u8 {
            let slot = body.slot.plus(place.into());
            let mut pair = world.objects.last_known::<Self>(slot);
            pair.player = self.player;
            pair.line_up(place, Role::Trailing);
            let is_later = world.rules.later.later_fixtures;
            dress(world.objects.put(slot, pair), is_later);
        }
        self.line_up(0, Role::Leading);
        dress(body, world.rules.later.later_fixtures);
    }

    fn line_up(&mut self, place: u8, role: Role) {
        let twinkle = Twinkle::ALL[usize::from(place) + 1];
        (self.role, self.place, self.turn) = (role, place, STARTS[usize::from(place)]);
        (self.twinkle, self.other_twinkle) = (twinkle, twinkle);
    }

    /// A trailing star shrinks as the other grows.
    fn next_frames(&mut self) -> [u8; 2] {
        let (smallest, largest) = match self.twinkle {
            Twinkle::Large => (3, 8),
            Twinkle::Small => (1, 7),
            _ => (2, 8),
        };
        let range: u8 = largest - smallest;
        let cue = (self.cue % u16::from(2 * range)) as u8;
        self.cue = (cue + 1).into();
        if self.role == Role::Leading {
            [LEAD_FRAMES[usize::from(cue) % LEAD_FRAMES.len()]; 2]
        } else {
            [
                largest - cue.abs_diff(range),
                smallest + cue.abs_diff(range),
            ]
        }
    }
}

impl Behaviour for StarCluster {
    type Stage = Stage;

    fn tick(&mut self, _: Stage, body: &mut Body, world: &mut World) {
        if self.role == Role::Starting {
            self.set_up(body, world);
        }
        let (player, power_ups) = world.as_player(self.player.unwrap_or_default(), |world| {
            (world.player, world.power_ups)
        });
        let is_outshone = world.rules.player.abilities && world.leader().is_super(world);
        if !power_ups.invincible || is_outshone {
            return world.delete(body);
        }
        let (centre, speed) = if self.role == Role::Leading {
            (player.body.position(), LEAD_SPEED)
        } else {
            (
                player
                    .trail(world)
                    .ticks_ago(self.place.wrapping_mul(SPACING).wrapping_sub(1)),
                SPEED,
            )
        };
        body.move_to(centre);
        let frames = self.next_frames();
        self.stars = [0, 1].map(|star| Part {
            position: centre + orbit(self.turn.wrapping_add(star * HALF_TURN)),
            spare: 0,
            frame: frames[usize::from(star)],
        });
        self.turn = self
            .turn
            .wrapping_add_signed(if player.facing_left { -speed } else { speed });
        world.draw_in_layer(body, LAYER);
    }
}
