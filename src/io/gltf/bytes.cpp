#include "io/gltf/bytes.h"

#include <bitsal/error.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "support/parallel.h"

namespace bitsal::io::gltf {

Bytes Bytes::of_file(const std::filesystem::path& path) {
    Bytes bytes;
    try {
        bytes.size_ = std::filesystem::file_size(path);
        bytes.storage_ = std::make_shared<Storage>(
            Storage{std::filesystem::absolute(path), std::filesystem::last_write_time(path)});
    } catch (const std::filesystem::filesystem_error& error) {
        throw Error(path.string() + ": cannot be read: " + error.code().message());
    }
    return bytes;
}

Bytes Bytes::of_memory(std::string memory) {
    Bytes bytes;
    bytes.size_ = memory.size();
    bytes.storage_ = std::make_shared<Storage>(Storage{.memory = std::move(memory)});
    return bytes;
}

Bytes Bytes::slice(std::size_t offset, std::size_t size) const {
    if (!holds(offset, size)) {
        throw std::out_of_range("a glTF byte range was used without being checked");
    }
    Bytes part = *this;
    part.offset_ += offset;
    part.size_ = size;
    return part;
}

void ByteReader::copy(const Bytes& bytes, void* destination) {
    const std::filesystem::path& file = bytes.storage_->file;
    if (file.empty()) {
        bytes.storage_->memory.copy(static_cast<char*>(destination), bytes.size_, bytes.offset_);
        return;
    }
    if (open_ != bytes.storage_) {
        stream_ = std::ifstream(file, std::ios::binary);
        if (!stream_) {
            throw Error(file.string() + ": cannot be read: " + std::strerror(errno));
        }
        std::error_code ignored;
        if (std::filesystem::last_write_time(file, ignored) != bytes.storage_->saved) {
            throw Error(file.string() + ": has changed since it was loaded");
        }
        open_ = bytes.storage_;
    }
    stream_.seekg(static_cast<std::streamoff>(bytes.offset_));
    if (!stream_.read(static_cast<char*>(destination), static_cast<std::streamsize>(bytes.size_))) {
        throw Error(file.string() + ": was cut short while it was being read");
    }
}

std::string_view ByteReader::view(const Bytes& bytes) {
    if (bytes.storage_->file.empty()) {
        return std::string_view(bytes.storage_->memory).substr(bytes.offset_, bytes.size_);
    }
    scratch_.resize(bytes.size_);
    copy(bytes, scratch_.data());
    return scratch_;
}

void read_in_parallel(std::size_t count,
                      const std::function<void(std::size_t index, ByteReader& reader)>& job) {
    // Neighbors share a reader, so that many small jobs do not each open the file.
    const std::size_t batches = std::min<std::size_t>(count, 256);
    parallel_for(batches, [&](std::size_t batch) {
        ByteReader reader;
        for (std::size_t i = count * batch / batches; i < count * (batch + 1) / batches; ++i) {
            job(i, reader);
        }
    });
}

}  // namespace bitsal::io::gltf
