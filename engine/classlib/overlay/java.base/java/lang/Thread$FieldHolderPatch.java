package java.lang;

final class Thread$FieldHolderPatch {
    int threadStatus;
}
