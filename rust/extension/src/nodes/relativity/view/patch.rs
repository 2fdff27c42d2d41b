//! The filled outlines that Godot's own 2D nodes draw, so that they can be drawn again more finely.

use godot::classes::{
    AnimatedSprite2D, AtlasTexture, CanvasItem, ColorRect, Polygon2D, Sprite2D, Texture2D,
};
use godot::prelude::*;

pub struct DrawnPolygon {
    pub corners: PackedVector2Array,
    pub uvs: Vec<Vector2>,
    pub color: Color,
    pub texture: Option<Gd<Texture2D>>,
}

impl DrawnPolygon {
    /// The textured polygon that `item` draws. None for a node that draws anything else.
    pub fn of(item: &Gd<CanvasItem>) -> Option<Self> {
        match_class! { item.clone(),
            it @ Sprite2D => sprite_patch(&it),
            it @ AnimatedSprite2D => animation_patch(&it),
            it @ Polygon2D => polygon_patch(&it),
            it @ ColorRect => {
                let corners = corners_of(Rect2::new(Vector2::ZERO, it.get_size()));
                Some(Self { corners: corners.into(), uvs: corners.into(), color: it.get_color(), texture: None })
            },
            _ => None,
        }
    }
}

fn polygon_patch(polygon: &Polygon2D) -> Option<DrawnPolygon> {
    let is_plain = polygon.get_vertex_colors().is_empty()
        && polygon.get_polygons().is_empty()
        && polygon.get_internal_vertex_count() == 0
        && polygon.get_bone_count() == 0
        && !polygon.get_invert_enabled();
    let (offset, texture, own_uvs) =
        (polygon.get_offset(), polygon.get_texture(), polygon.get_uv());
    let corners: PackedVector2Array =
        polygon.get_polygon().as_slice().iter().map(|&corner| corner + offset).collect();
    let scale =
        polygon.get_texture_scale() / texture.as_ref().map_or(Vector2::ONE, |it| it.get_size());
    let shift = Transform2D::from_angle_origin(
        polygon.get_texture_rotation(),
        polygon.get_texture_offset(),
    );
    let pixels = if own_uvs.len() == corners.len() { &own_uvs } else { &corners };
    let uvs = pixels.as_slice().iter().map(|&pixel| (shift * pixel) * scale).collect();
    is_plain.then(|| DrawnPolygon { corners, uvs, color: polygon.get_color(), texture })
}

fn sprite_patch(sprite: &Sprite2D) -> Option<DrawnPolygon> {
    let texture = sprite.get_texture()?;
    let sheet = match sprite.is_region_enabled() {
        true => sprite.get_region_rect(),
        false => Rect2::new(Vector2::ZERO, texture.get_size()),
    };
    let size = sheet.size / Vector2i::new(sprite.get_hframes(), sprite.get_vframes()).to_vector2();
    let frame = Rect2::new(sheet.position + size * sprite.get_frame_coords().to_vector2(), size);
    picture_patch(texture, frame, sprite.get_rect(), [sprite.is_flipped_h(), sprite.is_flipped_v()])
}

fn animation_patch(sprite: &AnimatedSprite2D) -> Option<DrawnPolygon> {
    let animation = sprite.get_animation();
    let frames = sprite.get_sprite_frames().filter(|it| it.has_animation(&animation))?;
    let texture = frames.get_frame_texture(&animation, sprite.get_frame())?;
    let size = texture.get_size();
    let corner = sprite.get_offset() - size * if sprite.is_centered() { 0.5 } else { 0.0 };
    let [frame, place] = [Vector2::ZERO, corner].map(|corner| Rect2::new(corner, size));
    picture_patch(texture, frame, place, [sprite.is_flipped_h(), sprite.is_flipped_v()])
}

/// Shows the `frame` of `texture` at `place`.
fn picture_patch(
    mut texture: Gd<Texture2D>,
    frame: Rect2,
    place: Rect2,
    flips: [bool; 2],
) -> Option<DrawnPolygon> {
    let mut middle = frame.center();
    if let Ok(atlas) = texture.clone().try_cast::<AtlasTexture>() {
        middle += atlas.get_region().position;
        texture = atlas.get_atlas().filter(|_| atlas.get_margin() == Rect2::default())?;
    }
    let size = frame.size * Vector2::from_array(flips.map(|it| if it { -1.0 } else { 1.0 }));
    let pixels = corners_of(Rect2::new(middle - size / 2.0, size));
    Some(DrawnPolygon {
        corners: corners_of(place).into(),
        uvs: pixels.map(|it| it / texture.get_size()).into(),
        color: Color::WHITE,
        texture: Some(texture),
    })
}

fn corners_of(Rect2 { position, size }: Rect2) -> [Vector2; 4] {
    [Vector2::ZERO, Vector2::RIGHT, Vector2::ONE, Vector2::DOWN].map(|it| position + size * it)
}
