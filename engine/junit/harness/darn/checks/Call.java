package darn.checks;

/** A check of a call. Darn compiles one class of this kind for each, inside the class whose method is called. */
public interface Call {
    Object actual() throws Throwable;

    /** Anything that {@link Values#matches} takes. */
    Object expected() throws Throwable;
}
