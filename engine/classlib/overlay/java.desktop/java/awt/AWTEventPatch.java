package java.awt;

import java.awt.peer.ComponentPeer;

final class AWTEventPatch {
    /** No event has a native twin. */
    private void nativeSetSource(ComponentPeer peer) {}
}
