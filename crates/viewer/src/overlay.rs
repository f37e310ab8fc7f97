//! What is drawn over the game's picture, as shapes that the window paints and the report writes as SVG.

use lockstep_replay::Sight;
use lockstep_sonic::{Outline, Role};

use crate::canvas::{BLACK, Canvas, Colour, Rect, SMALL_TEXT, WHITE};
use crate::engine::Shot;

pub const ALARM: Colour = [255, 64, 64];
const LEDGE: Colour = [255, 255, 160];
/// The most that a letter of a label takes of the picture's width.
const LETTER: i32 = 4;
/// How far from its centre an object with no boxes is taken to reach.
const LEAST_RADIUS: i32 = 8;

/// In the order of drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    Terrain,
    Solids,
    Hitboxes,
    Sensors,
    Borrowed,
    Ghost,
    Slots,
}

impl Layer {
    pub const ALL: [Self; 7] = [
        Self::Terrain,
        Self::Solids,
        Self::Hitboxes,
        Self::Sensors,
        Self::Borrowed,
        Self::Ghost,
        Self::Slots,
    ];

    pub fn label(self) -> &'static str {
        match self {
            Self::Terrain => "Terrain",
            Self::Solids => "Solid boxes",
            Self::Hitboxes => "Hitboxes",
            Self::Sensors => "Sensors",
            Self::Borrowed => "Borrowed objects",
            Self::Ghost => "Model's ghost",
            Self::Slots => "Slot numbers",
        }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Terrain => "Violet ground is solid all round. Yellow can only be stood on.",
            Self::Solids => "What the player can stand on or push against.",
            Self::Hitboxes => "What counts for touching rings, badniks and hazards.",
            Self::Sensors => "Lines to where the player feels for floor, ceiling and walls.",
            Self::Borrowed => {
                "These have no model, so they are copied from the game and not checked."
            }
            Self::Ghost => "Where the model has an object, once that is not where the game has it.",
            Self::Slots => "Each object's position, and its place in the game's object table.",
        }
    }

    pub fn colour(self) -> Colour {
        match self {
            Self::Terrain => [150, 110, 255],
            Self::Solids => [64, 255, 64],
            Self::Hitboxes => [255, 64, 224],
            Self::Sensors => [255, 240, 0],
            Self::Borrowed => [255, 150, 0],
            Self::Ghost => [0, 255, 255],
            Self::Slots => WHITE,
        }
    }

    pub fn is_on_at_first(self) -> bool {
        !matches!(self, Self::Terrain | Self::Slots)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Style {
    Border,
    Wash,
    /// Text that starts at the area's corner.
    Label(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shape {
    /// `None` for the mark of a finding, which always shows.
    pub layer: Option<Layer>,
    pub slot: Option<usize>,
    pub area: Rect,
    pub colour: Colour,
    pub style: Style,
}

/// A line is given a pixel's width.
fn area_of(outline: &Outline) -> Rect {
    let [x, y, width, height] = [
        outline.corner.x,
        outline.corner.y,
        outline.size.x,
        outline.size.y,
    ]
    .map(|it| i32::from(it.raw()));
    let end = i32::from(outline.role == Role::Sensor);
    Rect::new(x, y, (width + end).max(1), (height + end).max(1))
}

/// All that belongs to the object in `slot`, if it is in the level.
pub fn extent(outlines: &[Outline], slot: usize) -> Option<Rect> {
    let area = |it: &Outline| {
        area_of(it).grown(if it.role == Role::Centre {
            LEAST_RADIUS
        } else {
            0
        })
    };
    outlines
        .iter()
        .filter(|it| it.slot == Some(slot))
        .map(area)
        .reduce(|a, b| {
            let (x, y) = (a.x.min(b.x), a.y.min(b.y));
            let (right, bottom) = (
                (a.x + a.width).max(b.x + b.width),
                (a.y + a.height).max(b.y + b.height),
            );
            Rect::new(x, y, right - x, bottom - y)
        })
}

/// The object under a point of the picture, or failing that one close by.
pub fn object_at(sight: &Sight, x: i32, y: i32) -> Option<usize> {
    let candidate = |slot: usize| {
        let area =
            extent(&sight.outlines, slot).filter(|it| it.grown(2 * LEAST_RADIUS).contains(x, y))?;
        let (across, down) = (area.centre().0 - x, area.centre().1 - y);
        Some((!area.contains(x, y), across * across + down * down, slot))
    };
    let slots = sight
        .outlines
        .iter()
        .filter(|it| it.role == Role::Centre)
        .filter_map(|it| it.slot);
    slots.filter_map(candidate).min().map(|(.., slot)| slot)
}

pub fn shapes(shot: &Shot) -> Vec<Shape> {
    let Some(sight) = &shot.sight else {
        return Vec::new();
    };
    let mut shapes = Vec::new();
    let mut add = |layer: Option<Layer>, slot, area: Rect, colour: Option<Colour>, style| {
        let colour = colour.or(layer.map(Layer::colour)).unwrap_or(ALARM);
        let (x, y) = area.centre();
        if shot
            .picture
            .bounds()
            .grown(area.width.max(area.height))
            .contains(x, y)
        {
            shapes.push(Shape {
                layer,
                slot,
                area,
                colour,
                style,
            });
        }
    };
    let label = |text: &str| Style::Label(text.into());
    let below = |area: Rect| Rect {
        y: area.y + area.height + 1,
        ..area
    };
    for outline in &sight.outlines {
        let (area, slot) = (area_of(outline), outline.slot);
        match (outline.role, slot) {
            (Role::Wall, _) => add(Some(Layer::Terrain), slot, area, None, Style::Wash),
            (Role::Ledge, _) => add(Some(Layer::Terrain), slot, area, Some(LEDGE), Style::Wash),
            (Role::Solid, _) => add(Some(Layer::Solids), slot, area, None, Style::Border),
            (Role::Hitbox, _) => add(Some(Layer::Hitboxes), slot, area, None, Style::Border),
            (Role::Sensor, _) => add(Some(Layer::Sensors), slot, area, None, Style::Border),
            (Role::Centre, Some(number)) => {
                add(Some(Layer::Slots), slot, area.grown(1), None, Style::Border);
                let beside = Rect {
                    x: area.x + 3,
                    ..area
                };
                add(
                    Some(Layer::Slots),
                    slot,
                    beside,
                    None,
                    label(&number.to_string()),
                );
                let Some(own) = extent(&sight.outlines, number) else {
                    continue;
                };
                if sight.is_borrowed(number) {
                    add(
                        Some(Layer::Borrowed),
                        slot,
                        own.grown(2),
                        None,
                        Style::Border,
                    );
                    add(
                        Some(Layer::Borrowed),
                        slot,
                        below(own.grown(2)),
                        None,
                        label("borrowed"),
                    );
                }
            }
            _ => {}
        }
    }
    for number in sight
        .model_outlines
        .iter()
        .filter(|it| it.role == Role::Centre)
        .filter_map(|it| it.slot)
    {
        let ghost = extent(&sight.model_outlines, number);
        if let Some(area) = ghost.filter(|_| ghost != extent(&sight.outlines, number)) {
            for style in [Style::Wash, Style::Border] {
                add(Some(Layer::Ghost), Some(number), area, None, style);
            }
            let beside = Rect {
                x: area.x + area.width + 5,
                y: area.centre().1 - 2,
                ..area
            };
            add(
                Some(Layer::Ghost),
                Some(number),
                beside,
                None,
                label("model"),
            );
        }
    }
    if let Some(finding) = shot.finding.as_ref().map(|group| &group.first)
        && let Some(slot) = finding.subject().map(|it| it.slot)
        && let Some(area) = extent(&sight.outlines, slot).map(|it| it.grown(3))
    {
        let ((x, y), screen) = (area.centre(), shot.picture.bounds());
        if screen.contains(x, y) {
            add(None, Some(slot), area, None, Style::Border);
            let above = Rect {
                y: (area.y - 7).max(0),
                ..area
            };
            add(None, Some(slot), above, None, label(&finding.field));
        } else {
            // At the edge that is nearest to it.
            let side = match () {
                () if x < 0 => "left of",
                () if x >= screen.width => "right of",
                () if y < 0 => "above",
                () => "below",
            };
            let text = format!("{} ({side} the screen)", crate::words::subject(finding));
            let x = x.min(screen.width - LETTER * text.len() as i32).max(2);
            let edge = Rect::new(x, y.min(screen.height - 8).max(2), 1, 1);
            add(None, Some(slot), edge, None, label(&text));
        }
    }
    shapes.sort_by_key(|shape| shape.layer.map_or(usize::MAX, |layer| layer as usize));
    shapes
}

/// The picture with these shapes, at its own size or at twice that. Only the larger has room for labels.
pub fn paint(shot: &Shot, is_doubled: bool, keep: impl Fn(&Shape) -> bool) -> Canvas {
    let (mut canvas, scale) = if is_doubled {
        (shot.picture.doubled(), 2)
    } else {
        (shot.picture.clone(), 1)
    };
    for shape in shapes(shot).into_iter().filter(keep) {
        let area = shape.area.scaled(scale);
        match &shape.style {
            Style::Border => canvas.frame(area, scale, shape.colour),
            Style::Wash => canvas.tint(area, shape.colour, 128),
            Style::Label(text) if is_doubled => {
                let back = Rect::new(area.x, area.y, 6 * text.len() as i32 + 3, 11);
                canvas.fill(back, BLACK);
                canvas.text((area.x + 2, area.y + 1), text, SMALL_TEXT, shape.colour);
            }
            Style::Label(_) => {}
        }
    }
    canvas
}
