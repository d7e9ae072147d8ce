package sun.nio.fs;

import jdk.internal.darn.Errno;
import jdk.internal.darn.Node;

final class LinuxFileSystemPatch {
    int directCopy(int target, int source, long cancellation) throws UnixException {
        Node from = UnixNativeDispatcherPatch.file(source).node;
        byte[] bytes = new byte[from.size()];
        try {
            UnixNativeDispatcherPatch.file(target).write(bytes, 0, from.read(0, bytes, 0, bytes.length));
            return 0;
        } catch (Errno e) {
            throw new UnixException(e.number);
        }
    }
}
