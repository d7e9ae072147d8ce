import java.util.Scanner;

public class Main {
    public static void main(String[] args){
        Scanner sc = new Scanner(System.in);
        System.out.println("Morning temperature:");
        int morning = sc.nextInt();
        System.out.println("Evening temperature:");
        int evening = sc.nextInt();

        int gap = morning - evening;
        Math.abs(gap);
        System.out.println("The difference is " + gap + " degrees");
    }
}
