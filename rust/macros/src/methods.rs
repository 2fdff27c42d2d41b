//! `#[methods]`: the methods and constants of each Godot class.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{ToTokens, quote};
use syn::parse::Parser;
use syn::{
    Attribute, Error, FnArg, ImplItem, ImplItemConst, ImplItemFn, ItemImpl, Meta, Result,
    ReturnType, Type,
};

use crate::dimension::{classes_of, replace_self, state_type, take_attribute};

pub fn expand(arguments: TokenStream, item: TokenStream) -> Result<TokenStream> {
    let block: ItemImpl = syn::parse2(item)?;
    let state = match &*block.self_ty {
        Type::Path(it) if block.trait_.is_none() && it.path.segments.len() == 1 => {
            &it.path.segments[0].ident
        }
        other => return Err(Error::new_spanned(other, "expected a plain `impl` of a class")),
    };
    let mut name = state.clone();
    let parser = syn::meta::parser(|meta| match meta.path.is_ident("name") {
        true => meta.value()?.parse().map(|it| name = it),
        false => Err(meta.error("expected `name`")),
    });
    parser.parse2(arguments)?;

    let enums = enums_of(&block);
    let mut output: TokenStream = enums.iter().map(|it| conversion(it)).collect();
    for (dimension, class) in classes_of(&name, &block.generics)? {
        let state = state_type(state, &block.generics, dimension)?;
        let (mut own, mut exposed) = (Vec::new(), Vec::new());
        for item in &block.items {
            match item {
                ImplItem::Const(constant) if is_marked(&constant.attrs, "constant") => {
                    let same_name = |it: &&ImplItemConst| it.ident == constant.ident;
                    let index = enums.iter().find_map(|all| all.iter().position(same_name));
                    let value = Literal::usize_unsuffixed(index.expect("each is in its enum"));
                    let (name, attributes) = (&constant.ident, &constant.attrs);
                    let attributes = dimension.attributes(attributes)?;
                    exposed.extend(attributes.map(|it| quote!(#(#it)* const #name: i64 = #value;)));
                }
                ImplItem::Fn(function) => {
                    let Some(attrs) = dimension.attributes(&function.attrs)? else { continue };
                    let bare = ImplItemFn { attrs: Vec::new(), ..function.clone() };
                    let mut function = ImplItemFn { attrs, ..syn::parse2(dimension.code(bare)?)? };
                    if let Some(mark) = take_attribute(&mut function.attrs, "func") {
                        exposed.push(wrapper(&mut function, &mark, &state)?);
                    }
                    own.push(function.into_token_stream());
                }
                other => own.push(dimension.code(other)?),
            }
        }
        output.extend(quote! {
            impl #state {
                #(#own)*
            }

            #[godot_api(secondary)]
            impl #class {
                #(#exposed)*
            }
        });
    }
    Ok(output)
}

fn is_marked(attributes: &[Attribute], mark: &str) -> bool {
    attributes.iter().any(|it| it.path().is_ident(mark))
}

/// The constants, grouped by their type.
fn enums_of(block: &ItemImpl) -> Vec<Vec<&ImplItemConst>> {
    let mut enums: Vec<Vec<&ImplItemConst>> = Vec::new();
    let type_of = |it: &ImplItemConst| it.ty.to_token_stream().to_string();
    for item in &block.items {
        if let ImplItem::Const(constant) = item
            && is_marked(&constant.attrs, "constant")
        {
            match enums.iter_mut().find(|all| type_of(all[0]) == type_of(constant)) {
                Some(all) => all.push(constant),
                None => enums.push(vec![constant]),
            }
        }
    }
    enums
}

fn conversion(constants: &[&ImplItemConst]) -> TokenStream {
    let setting = &constants[0].ty;
    let values = constants.iter().map(|it| &it.expr);
    let names = constants.iter().map(|it| it.ident.to_string());
    let options = quote!(&[#((#values, #names)),*]);
    quote! {
        impl crate::nodes::class::Setting<i64> for #setting {
            fn to_property(self) -> i64 {
                crate::nodes::class::index_of(self, #options)
            }

            fn from_property(property: &str, value: i64) -> Result<Self, String> {
                crate::nodes::class::choose(property, value, #options)
            }
        }
    }
}

/// The Godot method that calls `function`. It takes over the attributes of the arguments.
fn wrapper(
    function: &mut ImplItemFn,
    mark: &Attribute,
    state: &TokenStream,
) -> Result<TokenStream> {
    let (mut parameters, mut values) = (Vec::new(), Vec::new());
    for input in &mut function.sig.inputs {
        match input {
            FnArg::Receiver(it) if it.reference.is_some() && it.mutability.is_none() => {}
            FnArg::Receiver(it) => {
                return Err(Error::new_spanned(it, "the state is shared, so take `&self`"));
            }
            FnArg::Typed(argument) => {
                let name: Ident = syn::parse2(argument.pat.to_token_stream())?;
                if name == "this" {
                    values.push(quote!(this.instance_id()));
                } else {
                    parameters.push(replace_self(argument.to_token_stream(), state));
                    values.push(quote!(#name));
                    argument.attrs.clear();
                }
            }
        }
    }
    let is_borrowed = take_attribute(&mut function.attrs, "borrowed").is_some();
    let main_thread = take_attribute(&mut function.attrs, "main_thread");
    let options = mark.meta.require_list().ok().map(|it| &it.tokens);
    let help = function.attrs.iter().filter(|it| it.path().is_ident("doc"));
    let name = &function.sig.ident;
    let output = replace_self(function.sig.output.to_token_stream(), state);
    // A method that gives nothing is there to change something.
    let refusal = match main_thread {
        Some(Attribute { meta: Meta::List(it), .. }) => Some(it.tokens),
        Some(_) => Some(quote!(Default::default())),
        None => matches!(function.sig.output, ReturnType::Default).then(TokenStream::new),
    };
    let check = |object| {
        let name = name.to_string();
        refusal.as_ref().map(|refusal| {
            quote! {
                if crate::engine::threads::refuses(#object.instance_id_unchecked(), #name) {
                    return #refusal;
                }
            }
        })
    };
    let (check, borrowed_check) = (check(quote!(this)), check(quote!(self.to_gd())));
    let scope = quote!(let _scope = crate::engine::callbacks::Scope::open(););
    Ok(match function.sig.receiver() {
        Some(_) if is_borrowed => quote! {
            #(#help)*
            #mark
            fn #name(&self, #(#parameters),*) #output {
                let _scope = crate::engine::callbacks::Scope::open_borrowed();
                #borrowed_check
                self.state.#name(#(#values),*)
            }
        },
        Some(_) => quote! {
            #(#help)*
            #[func(gd_self, #options)]
            fn #name(this: Gd<Self>, #(#parameters),*) #output {
                #scope
                #check
                <#state as crate::nodes::class::Exposed>::of(&this).#name(#(#values),*)
            }
        },
        None => quote! {
            #(#help)*
            #mark
            fn #name(#(#parameters),*) #output {
                #scope
                <#state>::#name(#(#values),*)
            }
        },
    })
}
