import java.util.Scanner;
public class Main{
    public static void main(String[] args){
        Scanner sc=new Scanner(System.in);
        System.out.print("Height: ");
        int h=sc.nextInt();
        System.out.print("Width: ");
        int w=sc.nextInt();
        for(int r=0;r<h;r++){
            for(int c=0;c<w;c++){
                if(r==0||r==h||c==0||c==w-1){
                    System.out.print("#");
                }else{
                    System.out.print(".");
                }
            }
            System.out.println();
        }
    }
}
