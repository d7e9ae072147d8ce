package sun.awt.darn;

import java.awt.*;
import java.awt.peer.*;
import jdk.internal.darn.Vm;
import sun.awt.SunToolkit;

/** The part of the toolkit that only a desktop could provide. */
abstract class Refusals extends SunToolkit {
    private static Error nativeControl(String name, String twin) {
        return Vm.unsupported("java.awt." + name + ", which an operating system draws (Swing's " + twin + " works)");
    }

    @Override
    public ButtonPeer createButton(Button button) {
        throw nativeControl("Button", "JButton");
    }

    @Override
    public TextFieldPeer createTextField(TextField field) {
        throw nativeControl("TextField", "JTextField");
    }

    @Override
    public TextAreaPeer createTextArea(TextArea area) {
        throw nativeControl("TextArea", "JTextArea");
    }

    @Override
    public LabelPeer createLabel(Label label) {
        throw nativeControl("Label", "JLabel");
    }

    @Override
    public ListPeer createList(List list) {
        throw nativeControl("List", "JList");
    }

    @Override
    public CheckboxPeer createCheckbox(Checkbox box) {
        throw nativeControl("Checkbox", "JCheckBox");
    }

    @Override
    public ChoicePeer createChoice(Choice choice) {
        throw nativeControl("Choice", "JComboBox");
    }

    @Override
    public ScrollbarPeer createScrollbar(Scrollbar bar) {
        throw nativeControl("Scrollbar", "JScrollBar");
    }

    @Override
    public ScrollPanePeer createScrollPane(ScrollPane pane) {
        throw nativeControl("ScrollPane", "JScrollPane");
    }

    @Override
    public MenuBarPeer createMenuBar(MenuBar bar) {
        throw nativeControl("MenuBar", "JMenuBar");
    }

    @Override
    public PopupMenuPeer createPopupMenu(PopupMenu menu) {
        throw nativeControl("PopupMenu", "JPopupMenu");
    }

    @Override
    public FileDialogPeer createFileDialog(FileDialog dialog) {
        throw nativeControl("FileDialog", "JFileChooser");
    }

    @Override
    public RobotPeer createRobot(GraphicsDevice screen) {
        throw Vm.unsupported("java.awt.Robot");
    }

    @Override
    public PrintJob getPrintJob(Frame frame, String title, java.util.Properties properties) {
        throw Vm.unsupported("printing");
    }

    @Override
    public FramePeer createLightweightFrame(sun.awt.LightweightFrame frame) {
        throw Vm.unsupported("embedded frames");
    }

    @Override
    public TrayIconPeer createTrayIcon(TrayIcon icon) {
        throw Vm.unsupported("the system tray");
    }

    @Override
    public SystemTrayPeer createSystemTray(SystemTray tray) {
        throw Vm.unsupported("the system tray");
    }

    @Override
    public boolean isTraySupported() {
        return false;
    }

    @Override
    public boolean isDesktopSupported() {
        return false;
    }

    @Override
    public boolean isTaskbarSupported() {
        return false;
    }
}
