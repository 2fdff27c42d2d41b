//! The materials that a view feeds: one for each of the game's materials and each thing that moves.

use std::cell::Cell;
use std::collections::HashMap;
use std::rc::{Rc, Weak};

use godot::classes::base_material_3d::{
    CullMode, Feature, Flags, ShadingMode, TextureParam, Transparency,
};
use godot::classes::{BaseMaterial3D, Material, Shader, ShaderMaterial};
use godot::prelude::*;

use super::optics::{MODE_UNIFORM, Optics};

macro_rules! shader {
    ($file:literal) => {
        include_str!(concat!("../../../../../addons/cozy_physics/shaders/", $file))
    };
}

/// A material with our shader in it.
pub struct Costume {
    pub material: Gd<ShaderMaterial>,
    /// The body or block whose motion it shows.
    pub carrier: Option<InstanceId>,
    /// What its switches were last set to.
    pub optics: Cell<Option<Optics>>,
    /// The plain material that it stands in for.
    model: Option<Gd<BaseMaterial3D>>,
}

impl Drop for Costume {
    /// It may be the game's own material, which lives on.
    fn drop(&mut self) {
        self.material.set_shader_parameter(MODE_UNIFORM, &0.to_variant());
    }
}

/// The game's material, and the carrier.
type Key = (Option<InstanceId>, Option<InstanceId>);

#[derive(Default)]
pub struct Wardrobe {
    costumes: HashMap<Key, Weak<Costume>>,
    /// For each material of the game's that has our shader, the costume that is that very one.
    originals: HashMap<InstanceId, Weak<Costume>>,
    shaders: HashMap<String, Gd<Shader>>,
}

impl Wardrobe {
    /// What to draw in place of `own`. There is none for a shader that knows nothing of relativity.
    pub fn costume(
        &mut self,
        axes: usize,
        own: Option<Gd<Material>>,
        carrier: Option<InstanceId>,
    ) -> Option<Rc<Costume>> {
        let key = (own.as_ref().map(Gd::instance_id), carrier);
        if let Some(known) = self.costumes.get(&key).and_then(Weak::upgrade) {
            return Some(known);
        }
        let (material, model) = match own.map(Gd::try_cast::<ShaderMaterial>) {
            Some(Ok(own)) => (self.original_or_copy(own)?, None),
            Some(Err(plain)) => {
                let model = plain.try_cast::<BaseMaterial3D>().ok()?;
                (self.stand_in(axes, Some(&model)), Some(model))
            }
            None => (self.stand_in(axes, None), None),
        };
        let costume = Rc::new(Costume { material, carrier, optics: Cell::new(None), model });
        self.costumes.insert(key, Rc::downgrade(&costume));
        if let Some(own) = key.0.filter(|&own| own == costume.material.instance_id()) {
            self.originals.insert(own, Rc::downgrade(&costume));
        }
        Some(costume)
    }

    /// Visits those that are worn, and forgets the others.
    pub fn for_each(&mut self, mut each: impl FnMut(&Costume)) {
        self.originals.retain(|_, costume| costume.strong_count() > 0);
        self.costumes.retain(|_, costume| {
            let Some(costume) = costume.upgrade() else { return false };
            // Games fade and flash this, so it is the one setting that is followed.
            if let Some(model) = &costume.model {
                let color = model.get_albedo().to_variant();
                costume.material.clone().set_shader_parameter("albedo", &color);
            }
            each(&costume);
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

    fn stand_in(&mut self, axes: usize, model: Option<&Gd<BaseMaterial3D>>) -> Gd<ShaderMaterial> {
        let has = |test: fn(&BaseMaterial3D) -> bool| model.is_some_and(|model| test(model));
        let defines = [
            ("#define BLENDED\n", has(|it| it.get_transparency() != Transparency::DISABLED)),
            ("#define TWO_SIDED\n", has(|it| it.get_cull_mode() == CullMode::DISABLED)),
            ("#define UNSHADED\n", has(|it| it.get_shading_mode() == ShadingMode::UNSHADED)),
        ];
        let defines = defines.into_iter().filter(|it| it.1).map(|it| it.0).collect();
        let shader = self.shaders.entry(defines).or_insert_with_key(|defines| {
            let code = if axes == 2 {
                shader!("relativity_2d.gdshader")
            } else {
                shader!("relativity_3d.gdshader")
            };
            // The game may keep the addon anywhere, so the files are part of the library.
            let code = code
                .replace("#include \"relativity.gdshaderinc\"", shader!("relativity.gdshaderinc"));
            let mut shader = Shader::new_gd();
            shader.set_code(&format!("{defines}{code}"));
            shader
        });
        let mut material = ShaderMaterial::new_gd();
        material.set_shader(&*shader);
        for (name, value) in model.into_iter().flat_map(|model| parameters(model)) {
            material.set_shader_parameter(name, &value);
        }
        material
    }
}

/// What `relativity_3d.gdshader` can show of a plain material.
fn parameters(model: &BaseMaterial3D) -> [(&'static str, Variant); 7] {
    let glow = if model.get_feature(Feature::EMISSION) {
        model.get_emission_energy_multiplier()
    } else {
        0.0
    };
    let Vector3 { x, y, .. } = model.get_uv1_scale();
    [
        ("albedo_texture", model.get_texture(TextureParam::ALBEDO).to_variant()),
        ("uv_scale", Vector2::new(x, y).to_variant()),
        ("use_vertex_color", model.get_flag(Flags::ALBEDO_FROM_VERTEX_COLOR).to_variant()),
        ("emission", model.get_emission().to_variant()),
        ("emission_energy", glow.to_variant()),
        ("roughness", model.get_roughness().to_variant()),
        ("metallic", model.get_metallic().to_variant()),
    ]
}
