package java.io;

import jdk.internal.darn.Vm;

final class ObjectStreamClassPatch {
    private static void initNative() {}

    private static boolean hasStaticInitializer(Class<?> type) {
        return Vm.slotOf(type, "<clinit>", "()V") >= 0;
    }
}
