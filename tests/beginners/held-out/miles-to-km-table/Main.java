public class Main {
    public static void main(String[] args) {
        final double KM_PER_MILE = 1.609;

        System.out.println("Miles\tKilometers");
        for (int miles = 10; miles < 60; miles += 10) {
            double km = miles * KM_PER_MILE;
            System.out.printf("%d\t%.2f%n", miles, km);
        }
        System.out.println("Done.");
    }
}
