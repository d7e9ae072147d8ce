package edu.rice.cs.cunit.threadCheck;

import java.lang.annotation.Target;

/** Describes threads by one of its elements. */
@Target({})
public @interface ThreadDesc {
    /** Short for {@link #name}. */
    String value() default "";

    /** A regular expression for the whole name. */
    String name() default "";

    /** A regular expression for the whole name of the thread's group. */
    String group() default "";

    long id() default -1;

    boolean eventThread() default false;
}
