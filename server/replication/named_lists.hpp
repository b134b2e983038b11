#pragma once

#include <tuple>

#include "property.pb.h"

/// Each named message has one list for each of the six types. These give them as a tuple in the
/// order of Type, so that the encoder and the decoder are each written once.
namespace throng::named {

inline auto value_lists(const wire::ObjectPropertyList& m) {
  return std::tie(m.property_int_list(), m.property_float_list(), m.property_string_list(),
                  m.property_object_list(), m.property_vector2_list(), m.property_vector3_list());
}

inline auto value_lists(wire::ObjectPropertyList* m) {
  return std::tuple(m->mutable_property_int_list(), m->mutable_property_float_list(),
                    m->mutable_property_string_list(), m->mutable_property_object_list(),
                    m->mutable_property_vector2_list(), m->mutable_property_vector3_list());
}

inline auto value_lists(const wire::RecordAddRowStruct& m) {
  return std::tie(m.record_int_list(), m.record_float_list(), m.record_string_list(),
                  m.record_object_list(), m.record_vector2_list(), m.record_vector3_list());
}

inline auto value_lists(wire::RecordAddRowStruct* m) {
  return std::tuple(m->mutable_record_int_list(), m->mutable_record_float_list(),
                    m->mutable_record_string_list(), m->mutable_record_object_list(),
                    m->mutable_record_vector2_list(), m->mutable_record_vector3_list());
}

inline auto property_lists(const wire::Changes& m) {
  return std::tie(m.property_int(), m.property_float(), m.property_string(), m.property_object(),
                  m.property_vector2(), m.property_vector3());
}

inline auto property_lists(wire::Changes* m) {
  return std::tuple(m->mutable_property_int(), m->mutable_property_float(),
                    m->mutable_property_string(), m->mutable_property_object(),
                    m->mutable_property_vector2(), m->mutable_property_vector3());
}

inline auto cell_lists(const wire::Changes& m) {
  return std::tie(m.record_int(), m.record_float(), m.record_string(), m.record_object(),
                  m.record_vector2(), m.record_vector3());
}

inline auto cell_lists(wire::Changes* m) {
  return std::tuple(m->mutable_record_int(), m->mutable_record_float(), m->mutable_record_string(),
                    m->mutable_record_object(), m->mutable_record_vector2(),
                    m->mutable_record_vector3());
}

}  // namespace throng::named
