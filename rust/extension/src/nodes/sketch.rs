//! Lines and captions in global coordinates, painted over the screen.

use glam::DVec3;
use godot::classes::{Camera3D, Font, RenderingServer};
use godot::prelude::*;

use crate::engine::{D2, D3, Dimension};

#[derive(Clone, Default, PartialEq)]
pub struct Sketch {
    pub strokes: Vec<(Vec<DVec3>, Color)>,
    pub captions: Vec<(DVec3, String, Color)>,
}

/// Maps global points to the screen.
pub enum ScreenProjection {
    Flat(Transform2D),
    Camera(Gd<Camera3D>),
}

/// A canvas item that lies over the picture.
pub struct OverlayCanvas {
    pub canvas: Rid,
    pub projection: ScreenProjection,
    pub font: Gd<Font>,
    /// The scale of lines and text: 1 on an ordinary screen.
    pub scale: f32,
}

impl Sketch {
    pub fn stroke(&mut self, points: impl IntoIterator<Item = DVec3>, color: Color) {
        let points: Vec<_> = points.into_iter().collect();
        if points.len() > 1 && points.iter().all(|it| it.as_vec3().length_squared().is_finite()) {
            self.strokes.push((points, color));
        }
    }

    /// An arrow whose head faces someone who looks along `sight`.
    pub fn arrow(&mut self, from: DVec3, along: DVec3, sight: DVec3, color: Color) {
        let aside = along.cross(sight).normalize_or_zero() * (0.07 * along.length());
        let (tip, neck) = (from + along, from + along * 0.85);
        self.stroke([from, tip], color);
        self.stroke([neck + aside, tip, neck - aside], color);
    }

    pub fn caption(&mut self, at: DVec3, text: impl Into<String>, color: Color) {
        self.captions.extend(at.is_finite().then(|| (at, text.into(), color)));
    }
}

impl ScreenProjection {
    /// None for a point that is behind the camera.
    pub fn project(&self, point: DVec3) -> Option<Vector2> {
        match self {
            Self::Flat(to_screen) => Some(*to_screen * D2::narrow(point)),
            Self::Camera(camera) => Some(D3::narrow(point))
                .filter(|&it| !camera.is_position_behind(it))
                .map(|it| camera.unproject_position(it)),
        }
        .filter(|it| it.is_finite())
    }
}

impl OverlayCanvas {
    pub fn paint_strokes(&self, sketch: &Sketch, width: f32) {
        for (points, color) in &sketch.strokes {
            let points: PackedVector2Array =
                points.iter().filter_map(|&it| self.projection.project(it)).collect();
            if points.len() > 1 {
                RenderingServer::singleton()
                    .canvas_item_add_polyline_ex(self.canvas, &points, &[*color].into())
                    .width((width * self.scale) as _)
                    .antialiased(true)
                    .done();
            }
        }
    }

    /// A caption that would cover an earlier one goes below it.
    pub fn paint_captions(&self, sketch: &Sketch) {
        let (size, mut taken) = ((13.0 * self.scale) as i32, Vec::<Rect2>::new());
        for (point, text, color) in &sketch.captions {
            let Some(anchor) = self.projection.project(*point) else { continue };
            let extent = self.font.get_string_size_ex(text).font_size(size).done();
            let mut place = Rect2::new(anchor + Vector2::new(0.6, -0.4) * size as real, extent);
            for other in &taken {
                if other.intersects_exclude_borders(place) {
                    place.position.y = other.end().y;
                }
            }
            taken.push(place);
            self.font
                .draw_string_outline_ex(self.canvas, place.position, text)
                .font_size(size)
                .size(size / 3)
                .modulate(Color::BLACK.with_alpha(0.7))
                .done();
            let fill = self.font.draw_string_ex(self.canvas, place.position, text);
            fill.font_size(size).modulate(color.with_alpha(1.0)).done();
        }
    }
}

/// A number to read at a glance: three digits, or all before the point.
pub fn quantity(value: f64, unit: &str) -> String {
    let number = match value.abs() {
        0.0 => "0".into(),
        size if !(1e-3..1e7).contains(&size) => format!("{value:.2e}"),
        size => format!("{value:.*}", (2.0 - size.log10().floor()).max(0.0) as usize),
    };
    format!("{number} {unit}").trim_end().into()
}

/// The colour of each kind of force, wherever it is drawn.
pub mod palette {
    use godot::builtin::Color;

    pub const GRAVITY: Color = Color::from_rgb(1.0, 0.8, 0.35);
    pub const LIFT: Color = Color::from_rgb(0.45, 0.95, 0.55);
    pub const DRAG: Color = Color::from_rgb(1.0, 0.5, 0.3);
    pub const THRUST: Color = Color::from_rgb(1.0, 0.45, 0.85);
    pub const WATER: Color = Color::from_rgb(0.3, 0.65, 1.0);
    pub const MOTION: Color = Color::from_rgb(0.92, 0.94, 1.0);
}
