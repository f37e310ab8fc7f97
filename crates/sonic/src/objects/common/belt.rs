//! Platforms that follow each other round a circuit. One placed object makes the whole group, and
//! each member's subtype gives its circuit and the corner that it is heading for.

use lockstep_mechanics::inspect::Symbol;

use crate::level::Route;
use crate::objects::IsKind;
use crate::prelude::*;

const SPEED: Speed = Speed::px(1);
/// In the subtype of the placed object, beside the group's number.
pub const MAKES_GROUP: u8 = 0x80;
/// In a third act, a group lasts this much further behind the camera.
const LINGER: Pixels = px(128);

#[derive(Clone, Copy, Debug, Default, PartialEq, Fields)]
enum Way {
    #[default]
    Unset,
    Forwards,
    Backwards,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Belt {
    /// The first member keeps the placed subtype, and sees to it that the group can come back.
    group: u8,
    middle_x: Pixels,
    /// The number of the circuit's first point.
    circuit: u32,
    corners: u8,
    pub corner: u8,
    target: Vec2<Pixels>,
    way: Way,
    pub is_reversed: bool,
}

impl Belt {
    /// Tells whether it did. If the group is there already, the object is deleted.
    pub fn makes_group<K: IsKind + Default>(
        &mut self,
        groups: Symbol,
        body: &mut Body,
        world: &mut World,
    ) -> bool {
        let number = usize::from(body.subtype - MAKES_GROUP);
        let members = world
            .level
            .groups
            .get(&groups)
            .and_then(|all| all.get(number))
            .cloned();
        let (Some(members), Some(is_there)) = (members, world.events.belt_groups.get_mut(number))
        else {
            world.not_modelled("a group of platforms past the end of its table");
            return true;
        };
        if core::mem::replace(is_there, true) {
            world.delete(body);
            return false;
        }
        self.group = body.subtype;
        for (place, (position, subtype)) in members.into_iter().enumerate() {
            let member = world
                .objects
                .itself_or_spawn(place == 0, body, K::default());
            if let Some(member) = member {
                member.move_to(position);
                member.subtype = subtype;
            }
        }
        true
    }

    pub fn join(&mut self, circuits: Symbol, body: &mut Body, world: &mut World) {
        let routes = world.level.routes.get(&circuits);
        let Some(route) = routes.and_then(|all| all.get(usize::from(body.subtype / 16))) else {
            return world.not_modelled("a circuit past the end of its table");
        };
        (self.circuit, self.corners, self.middle_x) =
            (route.number_of(0), route.points.len() as u8, route.middle_x);
        (self.corner, self.way) = (body.subtype % 16, Way::Forwards);
        if world.events.belts_reversed {
            self.reverse(circuits, body, world);
        } else {
            self.aim(circuits, body, world);
        }
    }

    pub fn reverse(&mut self, circuits: Symbol, body: &mut Body, world: &mut World) {
        (self.is_reversed, self.way) = (true, Way::Backwards);
        self.turn_corner(circuits, body, world);
    }

    /// Tells whether it was at one.
    pub fn rounds_corner(&mut self, circuits: Symbol, body: &mut Body, world: &mut World) -> bool {
        let is_there = body.position() == self.target;
        if is_there {
            self.turn_corner(circuits, body, world);
        }
        is_there
    }

    fn turn_corner(&mut self, circuits: Symbol, body: &mut Body, world: &mut World) {
        let next = if self.way == Way::Backwards {
            self.corner
                .checked_sub(1)
                .unwrap_or(self.corners.wrapping_sub(1))
        } else {
            self.corner.wrapping_add(1)
        };
        self.corner = if next < self.corners { next } else { 0 };
        self.aim(circuits, body, world);
    }

    /// It goes a pixel a tick along whichever axis it has further to go on. The remainder of the
    /// other speed becomes its subpixel, so that it arrives exactly.
    fn aim(&mut self, circuits: Symbol, body: &mut Body, world: &mut World) {
        self.target = world.route_point(
            circuits,
            self.circuit + u32::from(self.corner) * Route::STEP,
        );
        let from = body.position() - self.target;
        let is_level = from.y.abs() < from.x.abs();
        let (long, short) = if is_level {
            (from.x, from.y)
        } else {
            (from.y, from.x)
        };
        let (distance, ticks) = (
            i32::from(short.raw()) << 8,
            i32::from(long.abs().raw()).max(1),
        );
        let (along, across, sub) = (
            SPEED.negated_if(!long.is_negative()),
            -Speed::from_raw((distance / ticks) as i16),
            (distance % ticks) as u16,
        );
        (body.speed, body.x_sub, body.y_sub) = if is_level {
            (Vec2::new(along, across), 0, sub)
        } else {
            (Vec2::new(across, along), sub, 0)
        };
    }

    pub fn draw_or_leave(&self, body: &mut Body, world: &mut World) {
        let lingers = world.session.act == 2 && !world.is_out_of_range(self.middle_x + LINGER);
        if lingers || !world.is_out_of_range(self.middle_x) {
            return world.draw(body);
        }
        if let Some(is_there) = self
            .group
            .checked_sub(MAKES_GROUP)
            .and_then(|number| world.events.belt_groups.get_mut(usize::from(number)))
        {
            *is_there = false;
        }
        world.delete(body);
    }
}
