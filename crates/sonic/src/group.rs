//! Objects that are drawn as a group of sprites, each with a place and a frame of its own.
//!
//! A group has no use for subpixels or speeds, and keeps its own figures in their place. Its
//! [`Part`]s are among its kind's fields, and take over as much of the body as they cover.

use crate::prelude::*;

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Part {
    #[fields(flatten)]
    pub position: Vec2<Pixels>,
    /// In the first part of a tall group, this must be the group's half height.
    pub spare: u8,
    pub frame: u8,
}

impl Body {
    /// Takes on a look as a group of `parts` sprites, beside its main one.
    pub(crate) fn dress_as_group(&mut self, look: Look, parts: u8) {
        (self.sprites, self.art, self.in_front) = (look.sprites, look.art, look.in_front);
        self.render = Render {
            group: true,
            ..Render::LEVEL
        };
        self.y_sub = u16::from_be_bytes([look.half_width, parts]);
    }

    /// The same from Sonic 3 on, where a group keeps its layer and its size as any object does.
    pub(crate) fn dress_as_later_group(&mut self, look: Look, parts: u8) {
        self.dress(look);
        self.render.group = true;
        self.show_parts(parts);
    }

    /// What a later group's parts read as, to something else that takes its slot.
    pub(crate) fn inherit_parts(&mut self, [first, second]: [Part; 2]) {
        let raw = |it: Pixels| Speed::from_raw(it.raw());
        self.speed = Vec2::new(raw(first.position.x), raw(first.position.y));
        self.set_first_part_frame(first.frame);
        [self.height_radius, self.width_radius] = second.position.x.raw().to_be_bytes();
        [self.animation.current, self.animation.shown] = second.position.y.raw().to_be_bytes();
        self.animation.cue = second.frame;
    }

    pub(crate) fn group_half_size(&self) -> Vec2<Pixels> {
        let [width, height] = [self.y_sub, self.ground_speed.raw() as u16].map(|it| it >> 8);
        Vec2::new(px(width as i16), px(height as i16))
    }

    /// The frame of a group's main sprite.
    pub(crate) fn group_frame(&self) -> u8 {
        self.x_sub as u8
    }

    pub(crate) fn set_group_frame(&mut self, frame: u8) {
        self.x_sub = u16::from_be_bytes([(self.x_sub >> 8) as u8, frame]);
    }

    /// What a boss that is a group, or something that it has made, has in place of a stage.
    pub(crate) fn role(&self) -> u8 {
        (self.x_sub >> 9) as u8
    }

    pub(crate) fn take_role(&mut self, role: impl Named) {
        self.x_sub = u16::from_be_bytes([role.ordinal() * 2, self.group_frame()]);
    }

    pub(crate) fn parts_shown(&self) -> u8 {
        self.y_sub as u8
    }

    pub(crate) fn show_parts(&mut self, parts: u8) {
        self.y_sub = u16::from_be_bytes([(self.y_sub >> 8) as u8, parts]);
    }

    /// Original bug: while the level is frozen, a group is drawn in the layer that its second part's height spells.
    pub(crate) fn note_second_part(&mut self, part: Part) {
        self.layer = part.position.y.raw().to_be_bytes()[0];
    }

    pub(crate) fn set_first_part_frame(&mut self, frame: u8) {
        self.ground_speed = Speed::from_raw(self.ground_speed.raw() & !0xFF | i16::from(frame));
    }

    pub(crate) fn first_part_frame(&self) -> u8 {
        self.ground_speed.raw() as u8
    }
}
