#pragma once

#include "throng/core/object.hpp"

namespace throng {

/// Where an object is and how it is turned. It reads and writes the Position and Rotation
/// properties, which are relative to the parent; a class without one sits at zero.
///
/// A rotation is three angles in degrees, applied about z, then x, then y. Turning by 90 about
/// y takes the z axis to the x axis.
class Transform {
 public:
  explicit Transform(Object& object) : object_(&object) {}

  Vector3 position() const { return read(builtin::position); }
  Vector3 rotation() const { return read(builtin::rotation); }
  void set_position(Vector3 position) const { object_->set(builtin::position, position); }
  void set_rotation(Vector3 degrees) const { object_->set(builtin::rotation, degrees); }

  Vector3 world_position() const { return to_world({}); }
  void set_world_position(Vector3 position) const;

  /// Between this object's own axes and the scene's.
  Vector3 to_world(Vector3 local) const;
  Vector3 to_local(Vector3 world) const;

 private:
  Vector3 read(const Property<Vector3>& property) const {
    return object_->has(property) ? object_->get(property) : Vector3{};
  }

  Object* object_;
};

}  // namespace throng
