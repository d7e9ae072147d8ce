import java.awt.*;
import javax.swing.*;

public class Converter {
    public static void main(String[] args) {
        SwingUtilities.invokeLater(Converter::open);
    }

    static void open() {
        JFrame frame = new JFrame("Converter");
        JTextField celsius = new JTextField(8);
        JLabel result = new JLabel("Type a temperature");
        JButton convert = new JButton("Convert");
        convert.addActionListener(e -> {
            try {
                double fahrenheit = Double.parseDouble(celsius.getText()) * 9 / 5 + 32;
                result.setText(fahrenheit + " °F");
            } catch (NumberFormatException notANumber) {
                JOptionPane.showMessageDialog(frame, "That is not a number.");
            }
        });

        JPanel form = new JPanel(new GridLayout(2, 2, 8, 8));
        form.setBorder(BorderFactory.createEmptyBorder(12, 12, 12, 12));
        form.add(new JLabel("Celsius"));
        form.add(celsius);
        form.add(result);
        form.add(convert);
        frame.add(form);
        frame.getRootPane().setDefaultButton(convert);
        frame.setDefaultCloseOperation(JFrame.EXIT_ON_CLOSE);
        frame.pack();
        frame.setVisible(true);
    }
}
