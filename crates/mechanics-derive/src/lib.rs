//! `#[derive(Fields)]`, which lets a model's state be listed, stored and loaded by name.

use heck::ToSnakeCase;
use proc_macro::TokenStream;
use quote::quote;
use syn::{Data, DataEnum, DataStruct, DeriveInput, Error, Field, Ident, parse_macro_input};

/// On a struct, lists its fields in order. `#[fields(skip)]` leaves one out, and
/// `#[fields(flatten)]` lists a nested struct's fields without its name.
/// On an enum without data, names its variants.
#[proc_macro_derive(Fields, attributes(fields))]
pub fn derive_fields(input: TokenStream) -> TokenStream {
    let input = parse_macro_input!(input as DeriveInput);
    let derived = match &input.data {
        Data::Struct(data) => for_struct(&input.ident, data),
        Data::Enum(data) => for_enum(&input.ident, data),
        Data::Union(_) => Err(Error::new_spanned(&input.ident, "unions have no fields")),
    };
    derived.unwrap_or_else(Error::into_compile_error).into()
}

fn is_marked(field: &Field, mark: &str) -> bool {
    field.attrs.iter().any(|attribute| {
        attribute.path().is_ident("fields")
            && attribute.parse_args::<Ident>().is_ok_and(|it| it == mark)
    })
}

fn for_struct(name: &Ident, data: &DataStruct) -> syn::Result<proc_macro2::TokenStream> {
    let inspect = quote!(::lockstep_mechanics::inspect);
    let mut count = quote!(0);
    let (mut describe, mut store, mut load) = (Vec::new(), Vec::new(), Vec::new());
    let (mut load_field, mut agree, mut copy) = (Vec::new(), Vec::new(), Vec::new());
    for field in data.fields.iter().filter(|it| !is_marked(it, "skip")) {
        let Some(member) = &field.ident else {
            return Err(Error::new_spanned(field, "a listed field needs a name"));
        };
        let (label, kind) = (member.to_string(), &field.ty);
        let fields = quote!(<#kind as #inspect::Fields>);
        let path = if is_marked(field, "flatten") {
            quote!(path)
        } else {
            quote!(&#inspect::join(path, #label))
        };
        describe.push(quote!(#fields::describe(#path, out);));
        store.push(quote!(#fields::store(&self.#member, &mut out[#count..][..#fields::COUNT]);));
        load.push(quote!(#fields::load(&mut self.#member, &raws[#count..][..#fields::COUNT]);));
        load_field.push(quote! {
            if index < #count + #fields::COUNT {
                return #fields::load_field(&mut self.#member, index - (#count), raw);
            }
        });
        agree.push(quote!(#fields::fields_agree(&self.#member, &other.#member)));
        copy.push(quote!(#fields::copy_changes(&self.#member, &mut copy.#member, first + #count, changes);));
        count = quote!(#count + #fields::COUNT);
    }
    Ok(quote! {
        #[allow(unused_variables)]
        impl #inspect::Fields for #name {
            const COUNT: usize = #count;
            fn describe(path: &str, out: &mut #inspect::FieldList) { #(#describe)* }
            #[inline]
            fn store(&self, out: &mut [#inspect::Raw]) { #(#store)* }
            #[inline]
            fn load(&mut self, raws: &[#inspect::Raw]) { #(#load)* }
            #[inline]
            fn load_field(&mut self, index: usize, raw: #inspect::Raw) -> #inspect::Raw { #(#load_field)* 0 }
            #[inline]
            fn fields_agree(&self, other: &Self) -> bool { true #(& #agree)* }
            #[inline]
            fn copy_changes(&self, copy: &mut Self, first: usize, changes: &mut #inspect::Changes) { #(#copy)* }
        }
    })
}

fn for_enum(name: &Ident, data: &DataEnum) -> syn::Result<proc_macro2::TokenStream> {
    let inspect = quote!(::lockstep_mechanics::inspect);
    let is_plain = |it: &&syn::Variant| it.fields.is_empty() && it.discriminant.is_none();
    if let Some(variant) = data.variants.iter().find(|it| !is_plain(it)) {
        let message = "a named variant has neither data nor a number: numbers belong in a profile";
        return Err(Error::new_spanned(variant, message));
    }
    let variants = data.variants.iter().map(|it| &it.ident);
    let labels = variants.clone().map(|it| it.to_string().to_snake_case());
    Ok(quote! {
        impl #inspect::Named for #name {
            const ALL: &'static [Self] = &[#(Self::#variants),*];
            const NAMES: &'static [&'static str] = &[#(#labels),*];
            #[inline]
            fn ordinal(self) -> u8 { self as u8 }
        }
        impl #inspect::Scalar for #name {
            const UNIT: #inspect::Unit = #inspect::Unit::Choice(<Self as #inspect::Named>::NAMES);
            const BYTES: u8 = 1;
            #[inline]
            fn to_raw(self) -> #inspect::Raw { self as #inspect::Raw }
            #[inline]
            fn from_raw(raw: #inspect::Raw) -> Self {
                let all = <Self as #inspect::Named>::ALL;
                all.get(raw as usize).copied().unwrap_or(all[0])
            }
        }
    })
}
