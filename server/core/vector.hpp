#pragma once

#include <array>
#include <cmath>

namespace throng {

struct Vector2 {
  float x = 0;
  float y = 0;

  friend bool operator==(Vector2, Vector2) = default;
};

/// A point or a direction in metres. The ground is the x-z plane, and y is up.
struct Vector3 {
  float x = 0;
  float y = 0;
  float z = 0;

  friend bool operator==(Vector3, Vector3) = default;
  friend Vector3 operator+(Vector3 a, Vector3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend Vector3 operator-(Vector3 a, Vector3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
  friend Vector3 operator*(Vector3 a, float k) { return {a.x * k, a.y * k, a.z * k}; }
};

inline float length(Vector3 v) {
  return std::sqrt((v.x * v.x) + (v.y * v.y) + (v.z * v.z));
}

inline float distance(Vector3 a, Vector3 b) {
  return length(a - b);
}

/// The numbers in a float or a vector, so that one loop serves all three types.
inline std::array<double, 1> components(double value) {
  return {value};
}
inline std::array<float, 2> components(Vector2 value) {
  return {value.x, value.y};
}
inline std::array<float, 3> components(Vector3 value) {
  return {value.x, value.y, value.z};
}

/// A float or a vector.
template <class T>
concept Real = std::same_as<T, double> || std::same_as<T, Vector2> || std::same_as<T, Vector3>;

template <Real T>
using Components = decltype(components(T{}));

}  // namespace throng
