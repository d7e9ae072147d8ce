import java.util.Scanner;

public class Main {
    public static void main(String[] args){
        Scanner sc = new Scanner(System.in);
        int step = sc.nextInt();
        int limit = sc.nextInt();
        int count = 0;
        for(int m = step; m <= limit; m += step){
            System.out.println(m);
            count++;
        }
        System.out.println(count + " multiples");
    }
}
