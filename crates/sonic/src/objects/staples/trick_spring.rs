//! A spring in any of eight directions. It can also set a player tumbling, and change his path.

use lockstep_mechanics::inspect::Symbol;

use crate::objects::common::spring::{FLAT, GIVE, ON_END, send_running};
use crate::objects::common::spring_power;
use crate::player::{Player, Pose};
use crate::prelude::*;
use crate::solids::{Hit, Solid};
use crate::terrain::Path;

const DIAGONAL_GIVE: Pixels = px(6);
/// From Sonic 3 on, one that points down has a lower top and a top speed.
const LATER_HANGING: Solid = FLAT.with_top(9);
const LATER_TOP_FALL: Speed = Speed::px(13);
const DIAGONAL: Solid = Solid::new(16, 16);
/// One on its end also fires at a player who is on the ground this far in front, above or below,
/// unless he is moving towards it.
const RANGE: Vec2<Pixels> = Vec2::new(px(40), px(24));
/// A diagonal one does not fire while he stands further back than this from its middle.
const FLAT_BACK: Pixels = px(4);

const SPRITES: [Sprites; 2] = [Sprites::named("spring"), Sprites::named("yellow_spring")];
const FLAT_ART: [Art; 2] = [Art::named("spring"), Art::named("yellow_spring")];
const ON_END_ART: [Art; 2] = [Art::named("side_spring"), Art::named("yellow_side_spring")];
const DIAGONAL_ART: [Art; 2] = [
    Art::named("diagonal_spring"),
    Art::named("yellow_diagonal_spring"),
];
/// Marble Garden and Mushroom Hill keep it elsewhere.
const MOVED_DIAGONAL_ART: [Art; 2] = [Art::named("moved_diagonal_spring"); 2];
const ANIMATIONS: Animations = Animations::named("spring");
/// What the game finds where it looks for the column before a slope's first: of a top, and of an underside.
const STRAY_HEIGHTS: [Symbol; 2] = [
    Symbol::new("past_spring_top"),
    Symbol::new("past_spring_underside"),
];

/// In the subtype, whose upper half has the direction.
const TUMBLES: u8 = 0x01;
const YELLOW: u8 = 0x02;
const FIRST_PATH: u8 = 0x04;
const SECOND_PATH: u8 = 0x08;
const STOPS_DRIFT: u8 = 0x80;

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Starting,
    Up,
    Sideways,
    Down,
    DiagonallyUp,
    DiagonallyDown,
}

#[derive(Clone, Copy, Fields)]
enum Coil {
    Flat,
    FlatFiring,
    OnEnd,
    OnEndFiring,
    Diagonal,
    DiagonalFiring,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct TrickSpring {
    power: Speed,
    /// Nothing but those that slide in and out has a use for this.
    placed_at: Vec2<Pixels>,
}

/// Level at first, then down by a pixel per pixel, then level again.
fn top_at(column: Pixels) -> Pixels {
    (px(38) - column * 2).clamp(px(-4), px(16))
}

/// Original bug: its first column, which the others are measured from, is 4 pixels out.
fn underside_at(column: Pixels) -> Pixels {
    if column == 0 {
        px(-12)
    } else {
        -top_at(column)
    }
}

impl TrickSpring {
    fn set_up(&mut self, body: &mut Body, world: &mut World) {
        let stage = world.pick(&Stage::ALL[1..], body.subtype / 16 % 8);
        body.status.flip_y |= stage == Stage::DiagonallyDown
            || stage == Stage::Down && !world.events.gravity_reversed;
        let stage = match stage {
            Stage::Up if world.events.gravity_reversed => Stage::Down,
            Stage::Down if world.events.gravity_reversed => Stage::Up,
            placed => placed,
        };
        let diagonal_art = match world.session.zone {
            Zone::MarbleGarden | Zone::MushroomHill => MOVED_DIAGONAL_ART,
            _ => DIAGONAL_ART,
        };
        let (art, half_width, coil, frame) = match stage {
            Stage::Starting | Stage::Up => (FLAT_ART, 16, Coil::Flat, 0),
            Stage::Sideways => (ON_END_ART, 8, Coil::OnEnd, 3),
            Stage::Down => (FLAT_ART, 16, Coil::Flat, 6),
            Stage::DiagonallyUp => (diagonal_art, 16, Coil::Diagonal, 7),
            Stage::DiagonallyDown => (diagonal_art, 16, Coil::Diagonal, 10),
        };
        let colour = usize::from(body.subtype & YELLOW != 0);
        body.enter(stage);
        body.dress_as_placed(Look {
            half_height: 16,
            sprites: SPRITES[colour],
            art: art[colour],
            in_front: false,
            layer: 4,
            half_width,
        });
        body.play(coil);
        self.placed_at = body.position();
        (body.frame, self.power) = (frame, spring_power(colour == 1));
    }

    fn meet_player(&self, stage: Stage, body: &mut Body, world: &mut World) {
        let downwards = matches!(stage, Stage::Down | Stage::DiagonallyDown);
        let rules = world.rules.later;
        let hit = match stage {
            Stage::Down if rules.later_fixtures => world.block_player(body, LATER_HANGING, body.x),
            Stage::Starting | Stage::Up | Stage::Down => world.block_player(body, FLAT, body.x),
            Stage::Sideways => world.block_player(body, ON_END, body.x),
            Stage::DiagonallyUp | Stage::DiagonallyDown => {
                let stray =
                    px((world.content_byte(STRAY_HEIGHTS[usize::from(downwards)], 0) as i8).into());
                let slope = if downwards { underside_at } else { top_at };
                world.block_player_on_slope(body, DIAGONAL, body.x, |column: Pixels| {
                    if column.is_negative() {
                        stray
                    } else {
                        slope(column)
                    }
                })
            }
        };
        let is_in_front_of = |x: Pixels| x.unsigned_lt(world.player.body.x) != body.status.flip_x;
        let is_set_off = match stage {
            Stage::Sideways if rules.later_fixtures => hit == Hit::Side && is_in_front_of(body.x),
            Stage::Sideways => world.player_pushes(body) && is_in_front_of(body.x),
            _ if downwards => hit == Hit::Bottom,
            Stage::DiagonallyUp => {
                world.player_rides(body)
                    && is_in_front_of(body.x - FLAT_BACK.negated_if(body.status.flip_x))
            }
            _ => world.player_rides(body),
        };
        if is_set_off {
            self.fire(stage, body, world);
        }
    }

    fn fire(&self, stage: Stage, body: &mut Body, world: &mut World) {
        let (rules, give, player) = (world.rules.later, world.downwards(GIVE), &mut world.player);
        match stage {
            Stage::Sideways => self.fire_sideways(body, player),
            Stage::DiagonallyUp | Stage::DiagonallyDown => {
                self.fire_diagonally(body, player, stage == Stage::DiagonallyDown)
            }
            _ => self.fire_vertically(body, player, give, stage == Stage::Down),
        }
        if rules.later_fixtures {
            player.jumping &= stage == Stage::Sideways;
            match stage {
                Stage::Up => player.stop_spinning(),
                Stage::Down => player.body.speed.y = player.body.speed.y.min(LATER_TOP_FALL),
                _ => {}
            }
        }
        if rules.springs_end_abilities && matches!(stage, Stage::Sideways | Stage::Down) {
            player.ability.state = 0;
        }
    }

    fn throw(&self, player: &mut Player, give: Pixels, downwards: bool) {
        player.body.y += give.negated_if(downwards);
        player.body.speed.y = self.power.negated_if(downwards);
        player.launch();
        if !downwards {
            player.body.play(Pose::Spring);
        }
    }

    fn push(&self, body: &Body, player: &mut Player, give: Pixels) {
        player.facing_left = body.status.flip_x;
        player.body.x += give.negated_if(!player.facing_left);
        player.body.speed.x = self.power.negated_if(!player.facing_left);
    }

    fn fire_vertically(&self, body: &mut Body, player: &mut Player, give: Pixels, downwards: bool) {
        body.replay(Coil::FlatFiring);
        self.throw(player, give, downwards);
        if body.subtype & STOPS_DRIFT != 0 {
            player.body.speed.x = Speed::ZERO;
        }
        play_tricks(body, player, 1);
    }

    fn fire_diagonally(&self, body: &mut Body, player: &mut Player, downwards: bool) {
        body.replay(Coil::DiagonalFiring);
        self.throw(player, DIAGONAL_GIVE, downwards);
        self.push(body, player, DIAGONAL_GIVE);
        play_tricks(body, player, 2);
    }

    fn fire_sideways(&self, body: &mut Body, player: &mut Player) {
        body.replay(Coil::OnEndFiring);
        self.push(body, player, GIVE);
        send_running(player);
        if body.subtype & STOPS_DRIFT != 0 {
            player.body.speed.y = Speed::ZERO;
        }
        play_tricks(body, player, 2);
        (
            body.status.pushed,
            body.status.sidekick_pushes,
            player.pushing,
        ) = (false, false, false);
    }
}

fn is_in_range(body: &Body, player: &Player) -> bool {
    let (left, offset) = (body.status.flip_x, player.body.position() - body.position());
    let from_start = if left { offset.x + RANGE.x } else { offset.x };
    !player.airborne
        && !player.body.ground_speed.negated_if(left).is_negative()
        && from_start.within(RANGE.x)
        && (offset.y + RANGE.y).within(RANGE.y * 2)
}

/// A tumble is `turns` turns from a yellow spring, and twice that from a red one. More turns are faster.
fn play_tricks(body: &Body, player: &mut Player, turns: u8) {
    if body.subtype & TUMBLES != 0 {
        let way: i8 = if player.facing_left { -1 } else { 1 };
        (player.body.ground_speed, player.tumble.angle) = (Speed::from_raw(way.into()), way as u8);
        player.tumble.turns_left = if body.subtype & YELLOW == 0 {
            2 * turns
        } else {
            turns
        } - 1;
        player.tumble.speed = 4 * turns;
        player.body.play(Pose::Walk);
    }
    match body.subtype & (FIRST_PATH | SECOND_PATH) {
        FIRST_PATH => player.path = Path::First,
        SECOND_PATH => player.path = Path::Second,
        _ => {}
    }
}

impl Behaviour for TrickSpring {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        if stage == Stage::Starting {
            self.set_up(body, world);
            if world.rules.later.later_fixtures {
                return;
            }
        } else {
            world.each_player(|world| self.meet_player(stage, body, world));
            if stage == Stage::Sideways && !body.is_playing(Coil::OnEndFiring) {
                world.each_player(|world| {
                    if is_in_range(body, &world.player) {
                        self.fire(stage, body, world);
                    }
                });
            }
            world.animate(body, ANIMATIONS);
        }
        world.draw_or_put_away(body);
    }
}
