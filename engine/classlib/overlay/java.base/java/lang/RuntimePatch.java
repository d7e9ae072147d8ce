package java.lang;

final class RuntimePatch {
    /** Only the platform gets this far, and the VM has its natives built in. */
    void loadLibrary0(Class<?> caller, String name) {}
}
