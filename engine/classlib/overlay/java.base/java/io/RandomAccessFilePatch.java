package java.io;

import jdk.internal.darn.OpenFile;

final class RandomAccessFilePatch {
    private static final int READ_ONLY = 1;

    private FileDescriptorPatch fd;

    private void open0(String path, int mode) throws FileNotFoundException {
        fd.open(path, (mode & READ_ONLY) != 0 ? OpenFile.READ : OpenFile.READ_WRITE | OpenFile.CREATE);
    }

    private int read0() throws IOException {
        return fd.read();
    }

    private int readBytes0(byte[] bytes, int offset, int length) throws IOException {
        return fd.read(bytes, offset, length);
    }

    private void write0(int value) throws IOException {
        fd.write(new byte[] {(byte) value}, 0, 1);
    }

    private void writeBytes0(byte[] bytes, int offset, int length) throws IOException {
        fd.write(bytes, offset, length);
    }

    public long getFilePointer() throws IOException {
        return fd.file().position;
    }

    private void seek0(long position) throws IOException {
        fd.file().position = position;
    }

    private long length0() throws IOException {
        return fd.file().node.size();
    }

    private void setLength0(long length) throws IOException {
        fd.resize(length);
        seek0(Math.min(getFilePointer(), length));
    }
}
