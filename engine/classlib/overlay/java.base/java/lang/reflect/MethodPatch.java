package java.lang.reflect;

public final class MethodPatch {
    public int slot;
}
