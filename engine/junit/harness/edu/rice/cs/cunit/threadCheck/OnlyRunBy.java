package edu.rice.cs.cunit.threadCheck;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Only a thread that fits one of these descriptions may run it. */
@Target({ElementType.TYPE, ElementType.METHOD, ElementType.CONSTRUCTOR})
public @interface OnlyRunBy {
    ThreadDesc[] value();
}
