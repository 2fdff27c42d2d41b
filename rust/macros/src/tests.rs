use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};

use crate::dimension::Dimension::{D2, D3};
use crate::{class, methods};

/// Without the spaces and trailing commas, which rustfmt changes inside `quote!`.
fn compact(tokens: impl ToTokens) -> String {
    tokens.to_token_stream().to_string().replace(' ', "").replace(",)", ")")
}

/// The struct and the inherent `impl` blocks of this name, without spaces.
fn items_named(expansion: syn::Result<TokenStream>, name: &str) -> String {
    let file: syn::File = syn::parse2(expansion.unwrap()).unwrap();
    let is_wanted = |item: &&syn::Item| match item {
        syn::Item::Struct(it) => it.ident == name,
        syn::Item::Impl(it) => it.trait_.is_none() && compact(&it.self_ty) == name,
        _ => false,
    };
    file.items.iter().filter(is_wanted).map(compact).collect()
}

#[track_caller]
fn assert_has(code: &str, expected: TokenStream) {
    assert!(code.contains(&compact(&expected)), "`{expected}` is not in\n{code}");
}

fn lamp() -> syn::Result<TokenStream> {
    let item = quote! {
        /// Lights a `Node{N}D`.
        pub struct Lamp<D: Dimension> {
            #[export(range = (0.0, dim!(500.0, 5.0)), suffix = "{length}/s")]
            #[setting(beam.speed)]
            speed: f64,
            #[only(D3)]
            #[export]
            tilt: f64,
            #[only(D3, export)]
            aim: D::Vector,
            #[var(usage_flags = [STORAGE])]
            #[accessors(get, set, on = bulb, argument = text)]
            state: GString,
            #[signal]
            lit: fn(other: Instance<Self>),
            #[init(Bulb::new(node))]
            bulb: Bulb,
        }
    };
    class::expand(quote!(settings = LampSettings), item)
}

fn lamp_methods() -> syn::Result<TokenStream> {
    let item = quote! {
        impl<D: Dimension> Lamp<D> {
            #[constant]
            const HUE_RED: Hue = Hue::Red;
            #[constant]
            const BEAM_WIDE: Beam = Beam::Wide;
            #[constant]
            const HUE_BLUE: Hue = Hue::Blue;

            #[func(rename = shine)]
            fn shine_on(&self, this: InstanceId, #[opt(default = 1.0)] power: f64) {}

            #[func]
            #[borrowed]
            fn get_glare(&self) -> f64 {}

            #[only(D2)]
            #[func]
            fn count() -> i64 {
                D::AXES
            }
        }
    };
    methods::expand(quote!(), item)
}

#[test]
fn help_is_filled_in_across_lines() {
    let template = "`Body{N}D` in {length}: {right\nis +X|forward}.";
    assert_eq!(D2.text(template, Span::call_site()).unwrap(), "`Body2D` in px: right\nis +X.");
    assert_eq!(D3.text(template, Span::call_site()).unwrap(), "`Body3D` in m: forward.");
}

#[test]
fn only_associated_types_are_qualified() {
    let code = D3.code(quote!(f(D::Vector, D::UP, D::widen, dim!(A<D>, B<D>)))).unwrap();
    let expected = quote!(
        f(
            <crate::engine::D3 as crate::engine::Dimension>::Vector,
            crate::engine::D3::UP,
            crate::engine::D3::widen,
            B<crate::engine::D3>,
        )
    );
    assert_eq!(compact(code), compact(expected));
}

#[test]
fn each_class_has_its_own_range_unit_and_help() {
    let [flat, solid] = ["Lamp2D", "Lamp3D"].map(|name| items_named(lamp(), name));
    assert_has(&flat, quote!(#[export(range = (0.0, 500.0), suffix = "px/s")]));
    assert_has(&solid, quote!(#[export(range = (0.0, 5.0), suffix = "m/s")]));
    assert!(flat.contains("Lightsa`Node2D`.") && solid.contains("Lightsa`Node3D`."));
}

#[test]
fn a_member_or_an_attribute_can_be_for_one_dimension() {
    let [flat, solid] = ["Lamp2D", "Lamp3D"].map(|name| items_named(lamp(), name));
    assert!(!flat.contains("tilt") && solid.contains("fnset_tilt"));
    assert_has(&flat, quote!(speed: PhantomVar<f64>, #[var(get, set,)] aim));
    assert_has(
        &solid,
        quote!(
            #[export]
            #[var(get, set)]
            aim
        ),
    );
    let [flat, solid] = ["Lamp2D", "Lamp3D"].map(|name| items_named(lamp_methods(), name));
    assert!(flat.contains("fncount") && !solid.contains("fncount"));
}

#[test]
fn accessors_use_the_setting_or_the_named_field() {
    let class = items_named(lamp(), "Lamp3D");
    assert_has(&class, quote!(self.state.read(|settings| settings.beam.speed)));
    assert_has(
        &class,
        quote!(
            #[var(get, set, usage_flags = [STORAGE])]
            state
        ),
    );
    assert_has(&class, quote!(state.bulb.set_state(text);));
}

#[test]
fn the_struct_keeps_only_its_plain_fields() {
    let state = items_named(lamp(), "Lamp");
    assert_has(
        &state,
        quote!({ bulb: Bulb, core: crate::nodes::class::NodeCore<D, LampSettings> }),
    );
    assert_has(&items_named(lamp(), "Lamp<D>"), quote!(bulb: Bulb::new(node)));
}

#[test]
fn constants_are_numbered_within_their_type() {
    let class = items_named(lamp_methods(), "Lamp2D");
    for (name, value) in [("HUE_RED", 0), ("BEAM_WIDE", 0), ("HUE_BLUE", 1)] {
        assert!(class.contains(&format!("const{name}:i64={value};")), "{class}");
    }
}

#[test]
fn a_command_opens_a_scope_checks_its_thread_and_calls_the_state() {
    let expected = quote! {
        #[func(gd_self, rename = shine)]
        fn shine_on(this: Gd<Self>, #[opt(default = 1.0)] power: f64) {
            let _scope = crate::engine::callbacks::Scope::open();
            if crate::engine::threads::refuses(this.instance_id_unchecked(), "shine_on") {
                return;
            }
            <Lamp<crate::engine::D3> as crate::nodes::class::Exposed>::of(&this)
                .shine_on(this.instance_id(), power)
        }
    };
    let class = items_named(lamp_methods(), "Lamp3D");
    assert_has(&class, expected);
}

#[test]
fn a_borrowed_method_defers_its_events() {
    let expected = quote! {
        #[func]
        fn get_glare(&self) -> f64 {
            let _scope = crate::engine::callbacks::Scope::open_borrowed();
            self.state.get_glare()
        }
    };
    assert_has(&items_named(lamp_methods(), "Lamp3D"), expected);
}

#[test]
fn a_signal_keeps_its_arguments() {
    let expected = quote!(
        #[signal]
        fn lit(other: Instance<Lamp<crate::engine::D3>>);
    );
    assert_has(&items_named(lamp(), "Lamp3D"), expected);
}

#[test]
fn mistakes_are_explained() {
    let node = |fields| class::expand(quote!(settings = S), quote!(struct A<D> { #fields }));
    let block = |items| methods::expand(quote!(), quote!(impl<D> A<D> { #items }));
    for (expansion, message) in [
        (node(quote!(#[export(range = dim!(1.0))] a: f64)), "takes two values"),
        (node(quote!(#[doc = "{mass}"] #[export] a: f64)), "`{mass}` is not"),
        (node(quote!(#[doc = "{N"] #[export] a: f64)), "has no `}`"),
        (node(quote!(#[only(D4)] a: f64)), "expected `D2` or `D3`"),
        (node(quote!(#[accessors(put)] a: f64)), "expected `get`, `set`"),
        (
            class::expand(
                quote!(),
                quote!(
                    struct A {}
                ),
            ),
            "give either",
        ),
        (
            class::expand(
                quote!(settings = S),
                quote!(
                    struct A<T> {}
                ),
            ),
            "over `D` alone",
        ),
        (
            class::expand(
                quote!(base = B),
                quote!(
                    struct A {
                        #[var]
                        a: f64,
                    }
                ),
            ),
            "only a node",
        ),
        (
            block(quote!(
                #[func]
                fn a(&mut self) {}
            )),
            "take `&self`",
        ),
        (node(quote!(#[signal] a: f64)), "a signal's type is"),
    ] {
        let error = expansion.unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}
