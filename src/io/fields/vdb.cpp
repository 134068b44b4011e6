#include "io/fields/vdb.h"

#include "io/files/output_file.h"
#include "whorl/error.h"

#ifdef WHORL_OPENVDB
#include <boost/version.hpp>
#if defined(__clang__) && BOOST_VERSION < 108600
#include <boost/mpl/integral_c.hpp>

#include <type_traits>

/// Before 1.86, Boost's version computes values outside an enum's range, which Clang rejects.
template <class Enum, Enum Value>
    requires std::is_enum_v<Enum>
struct mpl_::integral_c<Enum, Value> : std::integral_constant<Enum, Value> {
    using tag = integral_c_tag;
    using type = integral_c;
};
#endif

#include <openvdb/io/Archive.h>
#include <openvdb/openvdb.h>

#include <sstream>

namespace whorl::io {
namespace {

/// Serialises grids to memory. OpenVDB's `File` cannot write atomically, and its `Stream` leaves
/// out the index of the grids.
struct VdbBytes : openvdb::io::Archive {
    [[nodiscard]] std::string of(const openvdb::GridCPtrVec& grids,
                                 const openvdb::MetaMap& metadata) const {
        std::ostringstream stream(std::ios::binary);
        Archive::write(stream, grids, true, metadata);
        return std::move(stream).str();
    }
};

template <class Volume>
openvdb::GridBase::Ptr volume_of(const VdbGrid& source, bool z_up) {
    // The registry creates the grid, so its virtual functions need not be compiled in this file.
    const auto volume =
        openvdb::StaticPtrCast<Volume>(openvdb::GridBase::createGrid(Volume::gridType()));
    auto voxels = volume->getAccessor();
    for (int z = 0; z < source.grid.layers; ++z) {
        for (int y = 0; y < source.grid.rows; ++y) {
            for (int x = 0; x < source.grid.columns; ++x) {
                openvdb::Vec3f value(0.0F);
                for (int k = 0; k < std::ssize(source.components); ++k)
                    value[k] = source.components[k].layer(z)(x, y);
                if (value.eq(openvdb::Vec3f(0.0F), vdb_threshold)) continue;
                if (z_up && source.is_velocity) value = {value[0], -value[2], value[1]};
                const openvdb::Coord at(x, z_up ? source.grid.layers - 1 - z : y, z_up ? y : z);
                if constexpr (std::is_same_v<Volume, openvdb::FloatGrid>)
                    voxels.setValue(at, value[0]);
                else
                    voxels.setValue(at, value);
            }
        }
    }
    return volume;
}

} // namespace

bool has_vdb() {
    return true;
}

void write_vdb(const std::filesystem::path& path, const VdbFrame& frame,
               std::span<const VdbGrid> grids) {
    OutputFile file(path);
    try {
        openvdb::initialize();
        openvdb::GridCPtrVec volumes;
        for (const VdbGrid& source : grids) {
            const auto volume = source.components.size() == 1
                                    ? volume_of<openvdb::FloatGrid>(source, frame.z_up)
                                    : volume_of<openvdb::Vec3SGrid>(source, frame.z_up);
            volume->setName(source.name);
            if (source.components.size() == 1) volume->setGridClass(openvdb::GRID_FOG_VOLUME);
            if (source.is_velocity) volume->setVectorType(openvdb::VEC_CONTRAVARIANT_RELATIVE);
            volume->setTransform(openvdb::math::Transform::createLinearTransform(source.grid.h));
            const Vec3 first = source.grid.h / 2 - source.grid.extent() * Vec3(0.5, 0, 0.5);
            volume->transform().postTranslate(frame.z_up
                                                  ? openvdb::Vec3d(first.x, first.z, first.y)
                                                  : openvdb::Vec3d(first.x, first.y, first.z));
            volumes.push_back(volume);
        }
        openvdb::MetaMap metadata;
        metadata.insertMeta("creator", openvdb::StringMetadata("Whorl"));
        metadata.insertMeta("time", openvdb::DoubleMetadata(frame.time));
        metadata.insertMeta("fps", openvdb::DoubleMetadata(1 / frame.seconds));
        file.write(VdbBytes().of(volumes, metadata));
    } catch (const openvdb::Exception& error) {
        throw RunError(path.string() + ": " + error.what());
    }
    file.commit();
}

} // namespace whorl::io

#else

namespace whorl::io {

bool has_vdb() {
    return false;
}

void write_vdb(const std::filesystem::path& path, const VdbFrame& /*frame*/,
               std::span<const VdbGrid> /*grids*/) {
    throw RunError(path.string() + ": this Whorl was built without OpenVDB");
}

} // namespace whorl::io

#endif
