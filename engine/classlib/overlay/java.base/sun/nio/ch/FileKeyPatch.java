package sun.nio.ch;

import java.io.FileDescriptorPatch;
import java.io.IOException;

final class FileKeyPatch {
    private static void init(FileDescriptorPatch fd, long[] deviceAndNode) throws IOException {
        deviceAndNode[1] = fd.file().node.number;
    }
}
