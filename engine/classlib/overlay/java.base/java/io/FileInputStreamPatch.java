package java.io;

import jdk.internal.darn.OpenFile;

final class FileInputStreamPatch {
    private FileDescriptorPatch fd;

    private void open0(String path) throws FileNotFoundException {
        fd.open(path, OpenFile.READ);
    }

    private int read0() throws IOException {
        return fd.read();
    }

    private int readBytes(byte[] bytes, int offset, int length) throws IOException {
        return fd.read(bytes, offset, length);
    }

    private long length0() throws IOException {
        return fd.file().node.size();
    }

    private long position0() throws IOException {
        return fd.file().position;
    }

    private long skip0(long count) throws IOException {
        if (fd.file().position + count < 0) throw new IOException("Invalid argument");
        fd.file().position += count;
        return count;
    }

    private int available0() throws IOException {
        return fd.available();
    }

    private boolean isRegularFile0(FileDescriptorPatch descriptor) {
        return !descriptor.isStandard();
    }
}
