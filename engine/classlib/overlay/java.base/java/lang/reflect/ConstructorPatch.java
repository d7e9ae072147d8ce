package java.lang.reflect;

public final class ConstructorPatch {
    public int slot;
}
