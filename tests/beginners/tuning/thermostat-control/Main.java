import java.util.Scanner;

class Thermostat {
    private int temp;

    Thermostat(int start) {
        int temp = start;
    }

    void up() {
        if (temp < 25) temp++;
    }

    void down() {
        if (temp > 15) temp--;
    }

    int getTemp() {
        return temp;
    }
}

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        System.out.print("Starting temperature (15-25): ");
        Thermostat t = new Thermostat(sc.nextInt());
        System.out.print("Buttons pressed: ");
        String buttons = sc.next();
        for (int i = 0; i < buttons.length(); i++) {
            if (buttons.charAt(i) == '+') {
                t.up();
            } else {
                t.down();
            }
        System.out.println("Set to " + t.getTemp() + " degrees");
    }
}
