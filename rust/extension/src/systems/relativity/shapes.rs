//! Reads a block's shape from its nodes.

use cozy_physics_core::relativity::{Part, Shape};
use glam::DAffine3;
use godot::prelude::*;

use super::Relativistic;

/// The whole form of `block`, without the parts that are at fault, and what is wrong with it.
pub fn shape_of_block<D: Relativistic>(block: &Gd<D::Spatial>) -> (Shape, Vec<String>) {
    let (root, class) = (block.clone().upcast::<Node>(), format!("RelativisticShape{}D", D::AXES));
    let children = root.get_children();
    let children =
        children.iter_shared().filter(|child| child.is_class(&class)).filter_map(|child| {
            let pose = D::local_pose(&child.clone().try_cast().ok()?);
            Some((child.get("subtract").booleanize(), child, pose))
        });
    let (mut parts, mut warnings) = (Vec::new(), Vec::new());
    for (is_cut, node, pose) in
        std::iter::once((false, root.clone(), DAffine3::IDENTITY)).chain(children)
    {
        let primitive = node.get("shape").try_to().ok().and_then(|it| D::primitive_of(&it));
        match primitive.map(|primitive| Part::new(primitive?, pose, is_cut)) {
            Some(Ok(part)) => parts.push(part),
            Some(Err(warning)) => {
                warnings.push(format!("The shape of {} is left out. {warning}", node.get_name()))
            }
            None => {}
        }
    }
    let shape =
        Shape::new(parts).map_err(|warning| warnings.push(warning.to_string())).unwrap_or_default();
    if shape.is_empty() && warnings.is_empty() {
        warnings
            .push(format!("It has no shape, so nothing touches it. Set shape to {}.", D::SHAPES));
    }
    (shape, warnings)
}
