//! The materials that a view draws with: one for each of the game's materials and each carrier.

use std::cell::Cell;
use std::collections::HashMap;
use std::rc::{Rc, Weak};

use godot::classes::base_material_3d::{
    CullMode, Feature, Flags, ShadingMode, TextureParam, Transparency,
};
use godot::classes::{BaseMaterial3D, Material, Shader, ShaderMaterial};
use godot::prelude::*;

use super::optics::{MODE_UNIFORM, Optics};
use crate::nodes::shaders::{shader_file, shader_of, with_include};

/// A material with our shader in it.
pub struct MaterialOverride {
    pub material: Gd<ShaderMaterial>,
    /// The body or block whose motion it shows.
    pub carrier: Option<InstanceId>,
    /// The settings that its uniforms were last set to.
    pub optics: Cell<Option<Optics>>,
    /// The standard material that it imitates.
    source: Option<Gd<BaseMaterial3D>>,
}

impl Drop for MaterialOverride {
    /// Switches the effect off, since the material may be the game's own and outlive the view.
    fn drop(&mut self) {
        self.material.set_shader_parameter(MODE_UNIFORM, &0.to_variant());
    }
}

/// The game's material, and the carrier.
type Key = (Option<InstanceId>, Option<InstanceId>);

#[derive(Default)]
pub struct MaterialCache {
    replacements: HashMap<Key, Weak<MaterialOverride>>,
    /// For each material of the game's that has our shader, the override that uses it uncopied.
    originals: HashMap<InstanceId, Weak<MaterialOverride>>,
    shaders: HashMap<String, Gd<Shader>>,
}

impl MaterialCache {
    /// What to draw in place of `own`. There is none for a shader that knows nothing of relativity.
    pub fn replacement(
        &mut self,
        axes: usize,
        own: Option<Gd<Material>>,
        carrier: Option<InstanceId>,
    ) -> Option<Rc<MaterialOverride>> {
        let key = (own.as_ref().map(Gd::instance_id), carrier);
        if let Some(known) = self.replacements.get(&key).and_then(Weak::upgrade) {
            return Some(known);
        }
        let (material, source) = match own.map(Gd::try_cast::<ShaderMaterial>) {
            Some(Ok(own)) => (self.original_or_copy(own)?, None),
            Some(Err(plain)) => {
                let source = plain.try_cast::<BaseMaterial3D>().ok()?;
                (self.imitation(axes, Some(&source)), Some(source))
            }
            None => (self.imitation(axes, None), None),
        };
        let replacement =
            Rc::new(MaterialOverride { material, carrier, optics: Cell::new(None), source });
        self.replacements.insert(key, Rc::downgrade(&replacement));
        if let Some(own) = key.0.filter(|&own| own == replacement.material.instance_id()) {
            self.originals.insert(own, Rc::downgrade(&replacement));
        }
        Some(replacement)
    }

    /// Visits those that are in use, and forgets the others.
    pub fn for_each(&mut self, mut each: impl FnMut(&MaterialOverride)) {
        self.originals.retain(|_, replacement| replacement.strong_count() > 0);
        self.replacements.retain(|_, replacement| {
            let Some(replacement) = replacement.upgrade() else { return false };
            // Games fade and flash the albedo, so it alone is copied on every frame.
            if let Some(source) = &replacement.source {
                let color = source.get_albedo().to_variant();
                replacement.material.clone().set_shader_parameter("albedo", &color);
            }
            each(&replacement);
            true
        });
    }

    fn original_or_copy(&self, own: Gd<ShaderMaterial>) -> Option<Gd<ShaderMaterial>> {
        let uniforms = own.get_shader()?.get_shader_uniform_list();
        let name = |uniform: Variant| uniform.try_to::<VarDictionary>().ok()?.get("name");
        uniforms.iter_shared().filter_map(name).find(|name| name.to_string() == MODE_UNIFORM)?;
        let is_taken =
            self.originals.get(&own.instance_id()).is_some_and(|it| it.strong_count() > 0);
        Some(if is_taken { own.duplicate_resource() } else { own })
    }

    fn imitation(
        &mut self,
        axes: usize,
        source: Option<&Gd<BaseMaterial3D>>,
    ) -> Gd<ShaderMaterial> {
        let has = |test: fn(&BaseMaterial3D) -> bool| source.is_some_and(|source| test(source));
        let defines = [
            ("#define BLENDED\n", has(|it| it.get_transparency() != Transparency::DISABLED)),
            ("#define TWO_SIDED\n", has(|it| it.get_cull_mode() == CullMode::DISABLED)),
            ("#define UNSHADED\n", has(|it| it.get_shading_mode() == ShadingMode::UNSHADED)),
        ];
        let defines = defines.into_iter().filter(|it| it.1).map(|it| it.0).collect();
        let shader = self.shaders.entry(defines).or_insert_with_key(|defines| {
            let code = if axes == 2 {
                shader_file!("relativity_2d.gdshader")
            } else {
                shader_file!("relativity_3d.gdshader")
            };
            let code = with_include!(code, "relativity.gdshaderinc");
            shader_of(&format!("{defines}{code}"))
        });
        let mut material = ShaderMaterial::new_gd();
        material.set_shader(&*shader);
        for (name, value) in source.into_iter().flat_map(|source| parameters(source)) {
            material.set_shader_parameter(name, &value);
        }
        material
    }
}

/// What `relativity_3d.gdshader` can show of a plain material.
fn parameters(source: &BaseMaterial3D) -> [(&'static str, Variant); 7] {
    let glow = if source.get_feature(Feature::EMISSION) {
        source.get_emission_energy_multiplier()
    } else {
        0.0
    };
    let Vector3 { x, y, .. } = source.get_uv1_scale();
    [
        ("albedo_texture", source.get_texture(TextureParam::ALBEDO).to_variant()),
        ("uv_scale", Vector2::new(x, y).to_variant()),
        ("use_vertex_color", source.get_flag(Flags::ALBEDO_FROM_VERTEX_COLOR).to_variant()),
        ("emission", source.get_emission().to_variant()),
        ("emission_energy", glow.to_variant()),
        ("roughness", source.get_roughness().to_variant()),
        ("metallic", source.get_metallic().to_variant()),
    ]
}
