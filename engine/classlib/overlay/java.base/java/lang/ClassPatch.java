package java.lang;

final class ClassPatch {
    /** The VM's own: which class this is, and how far it is initialised. */
    private int id;

    private int initialization;

    private Module module;
    private ClassLoader classLoader;

    private native String moduleName();

    public Module getModule() {
        if (module == null) {
            module = classLoader != null ? classLoader.getUnnamedModule() : ModulePatch.named(moduleName());
        }
        return module;
    }
}
