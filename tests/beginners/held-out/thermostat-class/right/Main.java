import java.util.Scanner;

public class Main {
    static class Thermostat {
        private int setting = 20;

        void setSetting(int setting) {
            if (setting >= 10 && setting <= 30) {
                this.setting = setting;
            }
        }

        int getSetting() {
            return setting;
        }
    }

    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        Thermostat t = new Thermostat();
        System.out.print("New temperature: ");
        t.setSetting(sc.nextInt());
        System.out.println("Thermostat is set to " + t.getSetting());
    }
}
